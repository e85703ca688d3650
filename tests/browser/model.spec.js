import { expect, test, tidemark } from "./site.js";

/** "cloud" goes from the weather to computing in 2008, and one row has the wrong label. */
function clouds() {
  const rows = ["id,date,label,text", "slip,2003,computing,rain <b>today</b>"];
  for (let year = 2000; year < 2016; year++) {
    for (let row = 0; row < 8; row++) {
      const id = `${year}${row}`;
      if (year < 2008 || row < 5) rows.push(`n${id},${year},${year < 2008 ? "weather" : "computing"},cloud n${id}`);
      rows.push(`w${id},${year},weather,rain w${id}`, `c${id},${year},computing,disks c${id}`);
    }
  }
  return rows.join("\n");
}

async function labelClouds(site) {
  const files = [site.file("train.csv", clouds()), site.file("new.csv", "id,date,text\nfirst,2014,Clouds\n")];
  await site.open(files[0]);
  await site.go("Label");
  await site.choose(files[1]);
  await expect(site.headline).toContainText("Labelled 1 document");
  return files;
}

test("a label is explained by its words, its neighbours and its date", async ({ site, page }) => {
  const [train, input] = await labelClouds(site);
  await site.button("Review this").click();
  await site.unfold("Why this label");
  await expect(page.locator(".why")).toContainText("It is “computing” rather than “weather”. Without its date it would be “weather”.");
  const [why] = JSON.parse(tidemark("label", "--train", train, "--input", input, "--why", "first"));
  await expect(page.locator(".why .leads li").filter({ hasText: "clouds" })).toContainText(why.words[0].lead.toFixed(2));
  await expect(page.locator(".why .excerpt")).toHaveText(why.nearest.map((document) => document.text));
});

test("a wrong training label is found, and corrected on every screen", async ({ site, page }) => {
  const [train] = await labelClouds(site);
  await site.button("Review").click();
  await site.button("Check the given labels").click();
  const suspects = tidemark("suspects", train).trim().split("\n").map((line) => JSON.parse(line));
  await expect(page.locator(".suspects .excerpt")).toHaveText(suspects.map((suspect) => suspect.text));
  await site.button("Review this", page.locator(".suspects li", { hasText: "slip" })).click();
  await expect(page.locator("#case-text")).toHaveText("rain <b>today</b>");
  await page.locator(".picker input").fill("weather");
  await page.keyboard.press("Enter");
  await expect(site.button("Retrain with 1 more")).toBeVisible();

  await site.button("Use on every screen").click();
  await expect(site.button("Use on every screen")).toBeHidden();
  await site.button("Export").click();
  await expect(page.locator(".methods")).toContainText("We changed the given labels of 1 document.");
  await site.go("Collection");
  const slip = page.locator("main .documents li").first().locator(".chip");
  await expect(slip).toHaveText("weather");
  await page.getByLabel("Add files").setInputFiles(site.file("more.csv", "id,date,label,text\nlast,2015,,rain\n"));
  await expect(page.getByRole("banner")).toContainText("more.csv");
  await site.go("Label");
  await site.button("1 unlabelled row").click();
  await expect(page.locator(".methods")).toBeVisible();
  expect(await site.downloadText(site.button("Download as CSV"))).toContain("slip,2003,computing,rain <b>today</b>,,,weather,corrected");
  await site.go("Collection");
  await site.button(/^Undo: Replaced/).click();
  await expect(slip).toHaveText("computing");
});

test("a model saved in the site is the command line's, and labels a file with no training data", async ({ site, page }) => {
  const [train, input] = await labelClouds(site);
  await site.button("Export").click();
  await expect(page.getByText("This model holds no document")).toBeVisible();
  const model = site.file("saved.tidemodel", await site.download(site.button("Download the model")));
  const native = site.file("native.tidemodel", "");
  const labelled = tidemark("label", "--train", train, "--input", input, "--save-model", native);
  expect([tidemark("apply", "--model", model, input), tidemark("apply", "--model", native, input)]).toEqual([labelled, labelled]);

  await site.open(input);
  await site.go("Label");
  await site.unfold("Use a saved model");
  const picker = page.getByLabel("Choose a model");
  await picker.setInputFiles(train);
  await expect(site.alert).toContainText("train.csv: this is not a Tidemark model.");
  expect(await site.downloadText({ click: () => picker.setInputFiles(native) })).toBe(labelled);
  await expect(page.locator(".saved-model")).toContainText("Labelled 1 document");
});

test("Evaluate parts the gain of time from that of the features", async ({ site, page }) => {
  await site.open(site.file("train.csv", clouds()));
  await site.go("Evaluate");
  await expect(site.headline).toContainText("Time helps");
  await expect(page.locator(".gain-steps tbody th")).toHaveText(["Features", "Time", "Both"]);
  await expect(page.locator(".overview")).toContainText("The date alone");
});

test("the fitted factor and those of the words are drawn beside the measured one", async ({ site, page }) => {
  const town = site.town(1200);
  await site.open(town);
  await site.go("Drift");
  await site.unfold("The fitted factor");
  const { fitted, per_term: levels } = JSON.parse(tidemark("factor", town, "--factor-shape", "fitted")).powers;
  await expect(page.locator("#fitted-factor")).toContainText(new RegExp(`Power ${fitted.at(-1).power}: [^:]*KNN, factor in scores`));
  await expect(page.getByRole("region", { name: "Words by their factor" }).locator("tbody th")).toHaveText(levels.map((level) => String(level.power)));
});
