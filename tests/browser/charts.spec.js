import { expect, test } from "./site.js";

test("a chart has tooltips, legend toggles, click-through, a table and downloads", async ({ site, page }) => {
  await site.open(site.town(2000));
  await site.go("Drift");
  await page.getByLabel("Reference moment").fill("3");
  const chart = page.locator("#popularity");
  await expect(chart).toContainText("the words of 2004");

  const plot = chart.locator(".plot:has(svg)");
  await plot.hover({ position: { x: 30, y: 100 } });
  await expect(chart.locator(".tooltip")).toContainText("Year: 2001");
  await expect(chart.locator(".tooltip p")).toHaveCount(4);
  await site.button("Alpha 70%", chart).click();
  await plot.focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(chart.locator(".tooltip p")).toHaveText(["Year: 2002", /Alpha 50%/, /Alpha 80%/]);
  await page.keyboard.press("Enter");
  await expect(site.drawer).toContainText("1 to 20 of 100 documents");
  await site.button("Next", site.drawer).click();
  await expect(site.drawer).toContainText("21 to 40");
  await page.keyboard.press("Escape");

  await site.button("Show as a table", chart).click();
  await expect(chart.locator("tbody tr")).toHaveCount(20);
  expect(await site.downloadText(site.button("Download as SVG", chart))).toContain("the words of 2004");
  expect((await site.download(site.button("Download as PNG", chart))).subarray(1, 4).toString()).toBe("PNG");
});

test("a cell of the confusion matrix opens its documents", async ({ site, page }) => {
  await site.open(site.town(1000));
  await site.go("Evaluate");
  await page.getByLabel("Classifier", { exact: true }).selectOption("KNN");
  const cell = site.button(/^Business, labelled as Council/);
  const count = Number(await cell.textContent());
  await cell.click();
  await expect(site.drawer.getByRole("status").first()).toContainText(`${count} document`);
  await expect(site.drawer.locator(".about").first()).toContainText(/Business\s*labelled as Council/);
});

test("no screen is wider than a phone", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await site.open(site.town(500));
  for (const [screen, last] of [["Start", ".steps"], ["Collection", ".documents li"], ["Dates", ".entities"], ["Drift", "#popularity svg"], ["Evaluate", ".matrix"], ["Label", ".documents li"]]) {
    await site.go(screen);
    await expect(page.locator(last).first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), screen).toBeLessThanOrEqual(0);
  }
});
