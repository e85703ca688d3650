import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { startHost } from "./host.js";

export { expect };

export function tidemark(...parts) {
  return execFileSync("target/release/tidemark", parts, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** What a user does, and where they look. */
export class Site {
  constructor(page, info) {
    this.page = page;
    this.info = info;
    this.expectedFaults = [];
    this.headline = page.locator("h1");
    this.alert = page.getByRole("alert");
    this.drawer = page.getByRole("dialog");
  }

  expectFaults(pattern) {
    this.expectedFaults.push(pattern);
  }

  file(name, contents) {
    const path = this.info.outputPath(name);
    writeFileSync(path, contents);
    return path;
  }

  town(documents) {
    return this.file("town.csv", tidemark("simulate", "--documents", String(documents)));
  }

  async choose(path) {
    await this.page.locator("input[type=file]").first().setInputFiles(path);
  }

  async open(path) {
    await this.go("Start");
    await this.choose(path);
    await expect(this.page).toHaveURL(/collection$/);
  }

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    }, [name, text]);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async go(screen) {
    const link = this.page.getByRole("navigation").getByRole("link", { name: screen });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: typeof name === "string" });
  }

  async unfold(title) {
    await this.page.locator("summary", { hasText: title }).click();
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFileSync(await download.path());
  }

  async downloadText(button) {
    return (await this.download(button)).toString().replace(/^\uFEFF/, "");
  }

  /** How much there is in each kind of storage. */
  stored() {
    return this.page.evaluate(async () => [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length]);
  }

  async evaluation() {
    await expect(this.page.locator(".results:not([inert]) .lede")).toContainText("Tested on");
    return withoutTimes(await this.downloadText(this.button("Download every figure as JSON")));
  }
}

export function withoutTimes(json) {
  return JSON.parse(json, (key, value) => (key === "seconds" ? undefined : value));
}

/** Every test also fails on an error in the console, or a request for anything but the site's files. */
export const test = base.extend({
  site: async ({ page, context, baseURL }, use, info) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    context.on("request", (request) => {
      const isOurs = request.url().replace(/^(blob|file):.*/, baseURL).startsWith(baseURL) && request.method() === "GET";
      if (!isOurs) faults.push(request.url());
    });
    await page.goto("./");
    await page.getByRole("navigation").waitFor();
    const site = new Site(page, info);
    await use(site);
    expect(faults.filter((fault) => !site.expectedFaults.some((pattern) => pattern.test(fault)))).toEqual([]);
  },
});

/** The same on a host of the test's own. */
export const hosted = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use, info) => {
    const host = await startHost(info.outputPath("site"));
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
});
