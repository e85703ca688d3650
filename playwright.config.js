import { defineConfig } from "@playwright/test";

const port = process.env.TIDEMARK_TEST_PORT ?? "8471";

export default defineConfig({
  testDir: "tests/browser",
  // Guards against a hang, and no more.
  timeout: 240_000,
  expect: { timeout: 90_000 },
  workers: 1,
  // A test that passes only the second time is listed as flaky.
  retries: 1,
  reporter: "list",
  use: {
    // Under a sub-path, as on most static hosts.
    baseURL: `http://127.0.0.1:${port}/some/path/`,
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: `node scripts/lib/serve.js ${port} /some/path/`, url: `http://127.0.0.1:${port}/some/path/` },
});
