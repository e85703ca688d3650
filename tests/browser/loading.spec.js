import { expect, test } from "@playwright/test";

// Requests that a service worker makes cannot be held back.
test.use({ serviceWorkers: "block" });

async function withWasmHeld(context) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await context.route(/\.wasm$/, async (route) => {
    await held;
    await route.continue();
  });
  return release;
}

const transferred = (page) => page.evaluate(() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0));

test("the first screen is usable after at most 500 kB, and a click made early is kept", async ({ page, context }) => {
  const release = await withWasmHeld(context);
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await page.getByRole("button", { name: "Open the example" }).click();
  await expect(page.getByRole("status")).toBeVisible();
  const bytes = await transferred(page);
  expect(bytes).toBeGreaterThan(5_000);
  expect(bytes).toBeLessThanOrEqual(500_000);

  release();
  await expect(page.locator("h1")).toContainText("After 1 year");
  console.log(`The first screen took ${Math.round(bytes / 1000)} kB, and the whole page ${Math.round((await transferred(page)) / 1000)} kB.`);
});

test("a file chosen before the app has loaded is opened", async ({ page, context }) => {
  const release = await withWasmHeld(context);
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await page.locator("#choose-files").setInputFiles("tests/data/incidents.csv");
  release();
  await expect(page.locator("h1")).toContainText("11 documents");
});

test("an engine that fails to load is reported, and tried again", async ({ page, context }) => {
  await context.route(/worker_bg/, (route) => route.abort());
  await page.goto("./");
  await page.getByRole("button", { name: "Open the example" }).click();
  await expect(page.getByRole("alert").first()).toContainText("A worker stopped");

  await context.unrouteAll();
  await page.getByRole("button", { name: "Open the example" }).click();
  await expect(page.locator("h1")).toContainText("After 1 year");
});
