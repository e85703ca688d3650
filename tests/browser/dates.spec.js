import { expect, test, tidemark } from "./site.js";

const NEWS = `id,date,label,text
fall,2021-06-01,news,The bridge fell on 24 May and was cleared yesterday.
treaty,,history,The treaty was signed on 3 March 2020.
puente,2021-01-15,news,El puente se abrió ayer y los vecinos lo celebrarán el próximo lunes.
quiet,2021-06-02,history,Nothing to report.
`;

test("a typed text is tagged as it is typed, against a date that can be changed", async ({ site, page }) => {
  await expect(page.locator("mark").first()).toContainText("2021-05-28");
  await expect(page.locator("mark").nth(1)).toHaveText("two weeksduration");
  await page.getByLabel("Text", { exact: true }).fill("");
  await page.getByLabel("Text", { exact: true }).pressSequentially("Choveu ontem à noite em Lisboa");
  await expect(page.locator("mark")).toHaveText([/ontem à noite2021-05-31/]);

  await page.getByLabel("Published on").fill("1 March 2024");
  await expect(page.locator("mark")).toHaveText([/2024-02-29/]);
  await page.getByLabel("Published on").fill("2024");
  await expect(page.locator(".explanation")).toContainText("not known precisely enough");
  await page.getByLabel("Published on").fill("whenever");
  await expect(site.alert).toContainText("is not a date");
  await expect(page.locator("mark")).toHaveCount(0);
});

test("the reader explains an expression, which can be corrected, removed and restored", async ({ site, page }) => {
  await site.drop("news.csv", NEWS);
  await expect(site.headline).toContainText("4 documents");
  await site.go("Dates");
  await expect(site.headline).toHaveText("5 time expressions in 3 documents.");
  const yesterday = page.locator("mark", { hasText: "yesterday" });
  await yesterday.click();
  await expect(page.locator(".explanation")).toContainText(/yesterday.*2021-05-31.*the publication date.*y2021m5d31/);
  await expect(page.locator(".entities")).toContainText("Event time 2021-05-31");

  await page.getByLabel("Corrected value").fill("sometime");
  await site.button("Correct").click();
  await expect(site.alert).toContainText("is not a value");
  await page.getByLabel("Corrected value").fill("2021-05-29");
  await page.keyboard.press("Enter");
  await expect(page.locator(".entities")).toContainText("Event time 2021-05-29");
  expect(await site.downloadText(site.button("TimeML"))).toContain('value="2021-05-29">yesterday');

  page.once("dialog", (dialog) => dialog.dismiss());
  await site.drop("other.csv", "text\nanother\n");
  await site.button("Remove").click();
  await expect(site.headline).toContainText("4 time expressions");
  await site.button("Restore").click();
  await expect(yesterday).toContainText("2021-05-31");

  await site.button(/El puente/).click();
  await expect(page.locator(".reader mark").first()).toContainText("2021-01-14");
});

test("brushing the timeline lists documents, and it zooms", async ({ site, page }) => {
  await site.open(site.town(800));
  await site.go("Dates");
  const chart = page.locator("#written-and-mentioned");
  await expect(chart).toContainText("longer than a quarter");
  const plot = chart.locator(".plot:has(svg)");
  await plot.hover({ position: { x: 300, y: 120 } });
  await page.mouse.down();
  await plot.hover({ position: { x: 380, y: 120 } });
  await page.mouse.up();

  const list = page.locator(".reading section").first();
  await expect(list.locator("h2")).toHaveText(/^\d{4} Q\d to \d{4} Q\d$/);
  const [from, to] = [...(await list.locator("h2").textContent()).matchAll(/(\d{4}) Q(\d)/g)].map(([, year, quarter]) => 4 * year + +quarter);
  await site.button("Written then").click();
  await expect(list.getByRole("status").first()).toContainText(`of ${10 * (to - from + 1)} documents`);

  await site.button("Zoom to the selection").click();
  await expect(chart).toContainText("longer than a week");
  await site.button("Zoom out").click();
  await expect(chart).toContainText("longer than a month");
  await site.button("Reset").click();
  await expect(chart).toContainText("longer than a quarter");
});

test("each export equals the command line's, under changed settings too", async ({ site, page }) => {
  const news = site.file("news.csv", NEWS);
  await site.open(news);
  await site.go("Dates");
  await site.unfold("Settings");
  await page.getByLabel("Gap").fill("7");
  await expect(page.locator(".entities")).toContainText("Event time 2021-05-24 to 2021-05-31");
  for (const [name, format] of [["CSV", "csv"], ["JSON Lines", "jsonl"], ["TimeML", "timeml"], ["TIMEX XML", "timex"]]) {
    expect(await site.downloadText(site.button(name))).toBe(tidemark("extract", news, "--format", format, "--gap", "7"));
  }
});

test("an undated document can be dated from its text, and says so", async ({ site, page }) => {
  await site.drop("news.csv", NEWS);
  await site.button("Date the undated documents from their text").click();
  await expect(site.headline).toContainText("from 3 March 2020");
  await page.getByTitle("Show: Documents dated from their text").click();
  await expect(site.drawer).toContainText("2020-03-03 (from the text)");
});
