import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test, tidemark, withoutTimes } from "./site.js";

async function expectSameAsCommandLine(site, train, input) {
  const { page } = site;
  await site.open(train);
  const { documents } = JSON.parse(tidemark("inspect", train));
  await expect(site.headline).toContainText(`${documents.toLocaleString("en")} documents`);

  await site.go("Drift");
  const factor = await site.downloadText(site.button("Download as CSV", page.locator("#factor")));
  const points = factor.trim().split("\n").slice(1).map((row) => row.split(",")).filter((cells) => cells[1]);
  expect(points.map((cells) => cells.slice(0, 2).map(Number))).toEqual(JSON.parse(tidemark("factor", train)).factor.map((point) => [point.distance, point.factor]));

  await site.go("Evaluate");
  expect(await site.evaluation()).toEqual(withoutTimes(tidemark("evaluate", train, "--json")));
  await expect(page.locator(".paper-tables h3")).toHaveText([/Table I\./, /Table II\./, /Table III\./]);
  await site.button("Forward in time").click();
  await expect(page.locator(".lede")).toContainText("5 cut points");
  expect(await site.evaluation()).toEqual(withoutTimes(tidemark("evaluate", train, "--protocol", "forward", "--json")));

  await site.go("Label");
  await site.choose(input);
  await expect(site.headline).toContainText("Labelled 150 documents");
  expect(await site.downloadText(site.button("Download the labelled rows"))).toBe(tidemark("label", "--train", train, "--input", input));
}

function splitOffNewest(site, csv) {
  const [header, ...rows] = csv.trim().split("\n");
  const file = (part) => [header, ...part].join("\n");
  return [site.file("train.csv.gz", gzipSync(file(rows.slice(0, -150)))), site.file("new.csv", file(rows.slice(-150)))];
}

test("from a file to downloaded labels, the browser equals the command line", async ({ site }) => {
  await expectSameAsCommandLine(site, ...splitOffNewest(site, tidemark("simulate", "--documents", "2500")));
});

test("the same holds on nber", async ({ site }) => {
  test.skip(!process.env.TIDEMARK_CORPORA, "needs TIDEMARK_CORPORA");
  const nber = gunzipSync(readFileSync(`${process.env.TIDEMARK_CORPORA}/classify/nber.csv.gz`)).toString();
  await expectSameAsCommandLine(site, ...splitOffNewest(site, nber));
});

test("the example opens in one click, follows its sliders and labels its newest rows", async ({ site, page }) => {
  await site.button("Open the example").click();
  await expect(site.headline).toContainText("After 1 year");
  await expect(page.getByRole("banner")).toContainText("Simulated");
  const before = await site.headline.textContent();
  await site.unfold("Simulator");
  await page.getByLabel("Term drift").fill("0");
  await expect(site.headline).toHaveText(new RegExp(`^(?!${before})After 1 year`));

  await site.go("Label");
  await expect(site.headline).toContainText("Labelled 240 documents");
  const still = site.file("still.csv", tidemark("simulate", "--term-drift", "0"));
  expect(await site.downloadText(site.button("Download the labelled rows"))).toBe(tidemark("label", "--train", still, "--all-rows"));
});

test("changed settings replace the results", async ({ site, page }) => {
  const town = site.town(1200);
  await site.open(town);
  await site.go("Evaluate");
  await site.evaluation();
  await site.unfold("Settings");
  await page.getByLabel("Time unit").selectOption("Decade");
  await expect(page.locator("#accuracy-over-time")).toContainText("By the decade");
  await page.getByLabel("A document’s moment").selectOption("The event time in the text");
  await page.getByLabel("Alpha").fill("0.7");
  await page.getByLabel("Form of the factor").selectOption("As published");
  await page.getByLabel("Word weights").selectOption("TF");
  await page.getByLabel("Folds").selectOption("3");
  await expect(page.locator(".lede")).toContainText("over 3 folds");
  const flags = "--dates-from event-time --unit decade --alpha 0.7 --factor published --weighting tf --folds 3 --json".split(" ");
  expect(await site.evaluation()).toEqual(withoutTimes(tidemark("evaluate", town, ...flags)));
});

test("results appear as they arrive, and a cancel loses nothing", async ({ site, page }) => {
  const town = site.town(8000);
  await site.open(town);
  await site.go("Evaluate");
  await expect(page.locator(".lede")).toContainText("partial");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await site.button("Cancel").click();
  await expect(page.getByText("Cancelled. Nothing was lost.")).toBeVisible();
  await expect(page.locator(".overview tbody tr").last()).not.toContainText("≈");
  await expect(page.locator(".overview")).toContainText(/SVM≈ \d+\.\d ± \d\.\d|Rocchio≈ \d+\.\d ± \d\.\d/);

  await site.go("Collection");
  await expect(site.headline).toContainText("8,000 documents");
  await site.go("Evaluate");
  await site.button("Resume").click();
  expect(await site.evaluation()).toEqual(withoutTimes(tidemark("evaluate", town, "--json")));
});

test("a download of several megabytes arrives whole", async ({ site }) => {
  const town = site.town(12_000);
  await site.open(town);
  await site.go("Events");
  const rows = await site.downloadText(site.button("Rows with their event"));
  expect(rows.length).toBeGreaterThan(2 << 20);
  expect(rows === tidemark("events", town)).toBe(true);
});
