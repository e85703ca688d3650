import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { pubMed } from "./forms.js";
import { expect, hosted, test, tidemark, withoutTimes } from "./site.js";

test("teaching a lab: from a link to a report and a project file, on the example and then on a PubMed export", async ({ site, page }) => {
  await page.goto("./#/drift?example=town&simulate-documents=1000&folds=3&seed=7&evaluate-method=knn,knn-scores");
  await expect(page.locator("#factor svg")).toBeInViewport();
  const usual = await site.headline.textContent();
  await page.getByLabel("Term drift").fill("0");
  await expect(site.headline).toHaveText(new RegExp(`^(?!${usual})After 1 year`));
  await site.go("Evaluate");
  await site.button("Pin this run").click();
  await page.getByLabel("Term drift").fill("1");
  await expect(page.locator(".runs .differs")).toHaveText(["simulate-term-drift", "1"]);
  const town = site.file("town.csv", tidemark("simulate", "--documents", "1000", "--term-drift", "1"));
  expect(await site.evaluation()).toEqual(withoutTimes(tidemark("evaluate", town, ..."--folds 3 --seed 7 --method knn --method knn-scores --json".split(" "))));
  await site.button("Forward in time").click();
  await expect(page.locator(".runs .differs").filter({ hasText: "forward" })).toBeVisible();

  await page.locator(".matrix button:not(.right)").first().click();
  await expect(site.drawer.locator(".about").first()).toContainText("labelled as");
  await site.button("Close").click();
  await site.go("Label");
  await site.button("Review this").first().click();
  await site.unfold("Why this label");
  await expect(page.locator(".why .leads li").first()).toBeVisible();
  await expect(page.locator(".why .cases li").first()).toContainText("time weight");

  await site.go("Collection");
  const topics = [["Heart", "valve repair"], ["Lung", "asthma in children"]];
  const records = Array.from({ length: 60 }, (_, place) => ({ year: 2000 + (place % 5), journal: topics[place % 2][0], title: `Trial n${place} of ${topics[place % 2][1]}` }));
  page.once("dialog", (dialog) => dialog.accept());
  await site.drop("pubmed-set.txt", pubMed(records));
  await expect(page.getByText("Drift and Evaluate need a label column")).toBeVisible();
  await page.getByLabel("Label column").selectOption("journal");
  await expect(site.headline).toHaveText("60 documents in 2 classes, from 2000 to 2004.");
  await site.button("Keep it on this device").click();
  await site.go("Evaluate");
  await site.button("Pin this run").click();
  await expect(page.locator(".runs")).toBeVisible();
  await expect(page.locator(".standing")).toHaveText("Saved");
  await page.reload();
  await expect(page.locator(".runs")).toContainText("pubmed-set.txt");

  await site.go("Project");
  const report = await site.downloadText(site.button("Download a report"));
  expect(report).toMatch(/Tidemark report on pubmed-set.txt.*Run 1/s);
  expect(report).not.toContain("Click");
  const project = site.file("lab.tidemark", await site.download(site.button("Download the project file")));
  expect(JSON.parse(tidemark("inspect", project)).classes).toEqual({ Heart: 30, Lung: 30 });
});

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
  for (const part of ["Table II.", "Run 2", "threshold of 0.7", "character 4-grams", "The random seed was 1", "Salles", "Llidó"]) await expect(shown.locator("main")).toContainText(part);
  expect(readFileSync(report, "utf8")).not.toMatch(/<script|<link|src=|#E9E7E1"/i);
});
