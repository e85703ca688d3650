import { expect, test, tidemark } from "./site.js";

test("the effects and the heat map equal the command line's, and their marks open documents", async ({ site, page }) => {
  const town = site.town(2000);
  const drift = JSON.parse(tidemark("drift", town));
  await site.open(town);
  await site.go("Drift");
  const columns = async (chart) => {
    const csv = await site.downloadText(site.button("Download as CSV", page.locator(chart)));
    const [header, ...rows] = csv.trim().split("\n").map((row) => row.split(","));
    return header.slice(1).map((name, column) => [name, rows.map((cells) => Number(cells[column + 1]))]);
  };
  expect((await columns("#ageing")).map(([, accuracy]) => accuracy)).toEqual(drift.ageing.accuracy);
  expect(Object.fromEntries(await columns("#class-shares"))).toEqual(drift.shares);
  for (const chart of ["#term-classes", "#self-similarity"]) await expect(page.locator(`${chart} svg`)).toBeVisible();

  await page.locator("#ageing .plot:has(svg)").focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  const { first, last } = drift.periods[1];
  await expect(page.locator("#ageing .tooltip p")).toHaveText([`Tested on: ${first}–${last}`, new RegExp(`^${first}–${last}`)]);
  await page.keyboard.press("Enter");
  await expect(site.drawer).toContainText(`of ${100 * (last - first + 1)} documents`);
  await page.keyboard.press("Escape");

  await page.getByLabel("Class to compare").selectOption("Council");
  await expect(page.locator("#class-similarity h2")).toHaveText("How like “Council” the other classes are");
});

test("a word is followed from a list or by typing it", async ({ site, page }) => {
  const town = site.town(3000);
  const { word } = JSON.parse(tidemark("drift", town)).changed_class[1];
  const history = JSON.parse(tidemark("drift", town, "--word", word));
  await site.open(town);
  await site.go("Drift");
  await site.button(word, page.getByRole("region", { name: "Changed class" })).click();
  await expect(page.locator("#dominance h2")).toHaveText(`The classes of “${word}”`);
  await expect(page.locator(".quotes .hit:first-of-type")).toHaveText(Array(8).fill(new RegExp(`^${word}$`, "i")));
  await expect(page.getByRole("region", { name: "Stability periods" }).locator(".chip")).toHaveText(history.stability_periods.map((period) => period.class));

  const box = page.getByLabel("Word to follow");
  await box.fill("zeppelin");
  await box.press("Enter");
  await expect(site.alert).toHaveText("“zeppelin” is in no document.");
  await expect(page.locator("#dominance")).toBeHidden();
  await box.fill(word.toUpperCase());
  await box.press("Enter");
  await expect(page.locator("#dominance h2")).toContainText(word.toUpperCase());
});
