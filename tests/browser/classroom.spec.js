import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, hosted, test, tidemark, withoutTimes } from "./site.js";

test("each example opens in one click, with its origin and its questions", async ({ site, page }) => {
  for (const [name, headline, origin] of [["A month in Wrenfield", /in 30 documents/, "Fictional"], ["Un mes en Valdemora", /in 30 documents/, "model-labelled"], ["The State of the Union", /documents in 2 classes, from 1945 to 2021/, "Public domain"]]) {
    await site.go("Start");
    await site.button(name).click();
    await expect(page.locator(".questions summary")).toContainText(new RegExp(`${name}.*${origin}`));
    await expect(site.headline).toHaveText(headline);
    await expect(page.locator(".questions li")).toHaveCount(3);
  }
  await expect(page.locator(".keeping")).toHaveCount(0);
});

hosted("a host adds an example with a file and a line", async ({ site, page, host }) => {
  const manifest = `${host.folder}/examples/manifest.json`;
  writeFileSync(`${host.folder}/examples/ours.csv`, readFileSync("tests/data/incidents.csv"));
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace("[", '[{"name": "ours", "file": "ours.csv", "title": "<b>Ours"},'));
  await page.reload();
  await site.button("<b>Ours").click();
  await expect(site.headline).toContainText("11 documents");
});

test("a link carries the example, the screen and the settings, and no query", async ({ site, page }) => {
  await page.goto("./#/evaluate?example=town&simulate-documents=500&folds=3&seed=7&no-stemming=true&evaluate-method=knn,knn-scores");
  const flags = ["--folds", "3", "--seed", "7", "--no-stemming", "--method", "knn", "--method", "knn-scores", "--json"];
  expect(await site.evaluation()).toEqual(withoutTimes(tidemark("evaluate", site.town(500), ...flags)));
  await site.unfold("Settings");
  await page.getByLabel("Alpha").fill("0.7");
  await site.go("Search");
  await page.getByLabel("Words and a time").fill("xyzzy");
  await expect(page).toHaveURL(/#\/search\?example=town&simulate-documents=500&no-stemming=true&alpha=0.7&folds=3&seed=7&evaluate-method=knn%2Cknn-scores$/);
  await page.reload();
  await site.go("Drift");
  await site.unfold("Settings");
  await expect(page.getByRole("slider", { name: "Alpha" })).toHaveValue("0.7");

  await page.goto("./#/drift?example=town&alpha=high");
  await expect(site.alert).toContainText("“alpha”");
  await page.goto("./#/drift?example=atlantis");
  await expect(site.alert).toContainText("no example called “atlantis”");
  await site.open("tests/data/incidents.csv");
  await expect(page).toHaveURL(/#\/collection$/);
});

test("how it works follows each edit", async ({ site, page }) => {
  await page.getByRole("contentinfo").getByRole("link", { name: "How it works" }).click();
  const row = (table, heading) => page.getByRole("region", { name: table }).getByRole("row").filter({ hasText: heading });
  await expect(row("1. Dominance", "pluto")).toContainText("Film 2/3 = 0.67");
  await page.getByLabel("The tiny collection").fill("2001, A, x y\n2002, A, x\n2002, B, y");
  await expect(row("4. The factor", /^-1/)).toContainText("(1/2) / 1 = 0.50");
  await page.getByLabel("The tiny collection").fill("soon, A, x");
  await expect(site.alert).toContainText("Line 1");
  await expect(row("6. Event time", "the event time")).toContainText("30 to 31 May 2021");
  await page.getByLabel("Gap").fill("0");
  await expect(row("6. Event time", "the event time")).toContainText(/^30 May 2021/);
});

test("runs are compared with their differences marked, and go into a report that stands alone", async ({ site, page, context }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await site.open(site.file("<i>town.csv", tidemark("simulate", "--documents", "500")));
  await site.go("Evaluate");
  await site.button("Pin this run").click();
  await site.unfold("Settings");
  await page.getByLabel("Alpha").fill("0.7");
  await expect(page.locator(".runs .differs")).toHaveText(["alpha", "0.7"]);
  await site.button("Pin this run").click();
  await site.go("Project");
  const report = site.file("report.html", await site.download(site.button("Download a report")));

  const shown = await context.newPage();
  await shown.goto(pathToFileURL(report).href);
  await expect(shown.locator("h1")).toHaveText("Tidemark report on <i>town.csv");
  await expect(shown.locator("#factor svg, #accuracy-over-time svg")).toHaveCount(2);
  for (const part of ["Table II.", "Run 2", "threshold of 0.7", "The random seed was 1", "Salles", "Llidó"]) await expect(shown.locator("main")).toContainText(part);
  expect(readFileSync(report, "utf8")).not.toMatch(/<script|<link|src=|#E9E7E1"/i);
});
