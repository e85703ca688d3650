import { expect, test } from "@playwright/test";

test("the first screen is usable after at most 500 kB, and a click made early is kept", async ({ page, context }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await context.route(/worker/, async (route) => {
    await held;
    await route.continue();
  });
  await page.goto("./");
  await page.getByRole("button", { name: "Open the example" }).click();
  const bytes = await page.evaluate(() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0));
  console.log(`The first screen took ${Math.round(bytes / 1000)} kB.`);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThanOrEqual(500_000);

  release();
  await expect(page.locator("h1")).toContainText("After 1 year");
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
