import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./site.js";
import { tour } from "./tour.js";

// axe-core puts style sheets of its own in the page.
test.use({ bypassCSP: true });

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]]) {
  test(`axe-core finds no violation, and nothing overflows: ${colorScheme}, ${width} px`, async ({ site, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    // A part that arrives during the check is caught fading in, so a finding must stay to count.
    const check = (screen) => expect(async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map(({ html }) => html.slice(0, 150))}`), screen).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), screen).toBeLessThanOrEqual(0);
      await expect(page.locator(".chart").filter({ hasNot: site.button("Show as a table") })).toHaveCount(0);
    }).toPass({ timeout: 90_000 });
    await tour(site, site.town(500), "bankers since 2005", check);
    await page.goto("./privacy.html");
    await check("Privacy");
  });
}

test("the main job takes the keyboard alone", async ({ site, page }) => {
  const press = async (target) => {
    await expect(target).toBeEnabled();
    for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
      expect(tabs).toBeLessThan(300);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await expect(page.locator("mark").first()).toBeVisible();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page.locator("#choose-files"))]);
  await chooser.setFiles(site.town(500));
  await press(site.button("This visit only"));
  await press(page.getByRole("link", { name: "Test classifiers" }));
  await press(site.button("Pin this run"));
  await press(page.getByRole("navigation").getByRole("link", { name: "Label" }));
  await press(site.button("Export"));
  const [download] = await Promise.all([page.waitForEvent("download"), press(site.button("Download as CSV"))]);
  expect(download.suggestedFilename()).toMatch(/\.csv$/);
});
