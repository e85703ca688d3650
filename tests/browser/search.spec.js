import { expect, test, tidemark } from "./site.js";

const INCIDENTS = "tests/data/incidents.csv";

test.beforeEach(async ({ site }) => {
  await site.open(INCIDENTS);
  await site.go("Search");
});

test("a query shows how its time was read, and ranks as the command line does", async ({ site, page }) => {
  const hits = page.locator(".documents li");
  await page.getByLabel("Words and a time").pressSequentially("strikes in March 2021");
  await expect(page.locator(".query-reading")).toContainText("Time during March 2021");
  const ids = tidemark("search", INCIDENTS, "strikes in March 2021").trim().split("\n").map((line) => new RegExp(JSON.parse(line).id));
  await expect(hits).toHaveText(ids);
  await expect(hits.last()).toContainText("mentions March 2021");
  await expect(hits.last().locator(".hit")).toHaveText(["strike", "strike"]);

  await page.getByLabel("Match on").selectOption("When it was written");
  await expect(site.headline).toHaveText("2 documents found.");
  await page.getByLabel("Relation to that time").selectOption("After");
  await expect(hits).toHaveText([/strike-3/]);
  await page.getByLabel("Class").selectOption("strike");
  await expect(site.headline).toHaveText("Nothing found.");
  await site.button("Search all classes (1 document)").click();
  await expect(hits).toHaveText([/strike-3/]);
});

test("the histogram is brushed, and a hit finds more like it", async ({ site, page }) => {
  const hits = page.locator(".documents li");
  await page.getByLabel("Words and a time").fill("ferry");
  await expect(site.headline).toHaveText("3 documents found.");
  const plot = page.locator("#hits-by-date .plot:has(svg)");
  await plot.hover({ position: { x: 20, y: 120 } });
  await page.mouse.down();
  await plot.hover({ position: { x: 150, y: 120 } });
  await page.mouse.up();
  await expect(site.headline).toHaveText("2 documents found.");

  await site.button("More like this", hits.filter({ hasText: "ferry-1" })).click();
  await expect(page.locator(".query-reading")).toContainText("Like Ferry Marisol");
  await expect(hits.filter({ hasText: "ferry-3" })).toHaveCount(1);
  await page.getByLabel("Similarity").selectOption("Event-Time");
  await expect(hits.filter({ hasText: "ferry-3" })).toHaveCount(0);
  await expect(hits.first()).toContainText("ferry-2");
  await site.button("Back to the search").click();
  await expect(site.headline).toHaveText("3 documents found.");
});
