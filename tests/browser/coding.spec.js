import { workbook } from "./forms.js";
import { expect, test, tidemark } from "./site.js";

const CODES = { Business: "03", Council: "07", Health: "10", Science: "12", Sport: "15", Theatre: "21" };

/** Bills with a title, a summary, a year and a two-digit code, which the newest lack. */
function bills() {
  const rows = tidemark("simulate", "--documents", "2600", "--words", "30").trim().split("\n").slice(1);
  const labelled = rows.map((row) => row.replaceAll('"', "").split(",")).filter((cells) => cells[2]);
  const bills = labelled.map(([, date, section, ...text], place) => {
    const words = text.join("").split(" ");
    const [id, year, code] = [`HR-${place + 1}`, Number(date.slice(0, 4)), CODES[section]];
    return { id, year, code, title: words.slice(0, 6).join(" "), summary: words.slice(6).join(" "), isNew: year > 2016 };
  });
  return [...bills, { ...bills[0], id: "HR-again" }, { ...bills[1], id: "HR-rare", code: "98", title: "Zeppelins" }];
}

const cellsOf = (csv) => csv.trim().split("\n").map((row) => row.split(","));

/** The review queue and the audit. */
class Desk {
  constructor(page) {
    this.page = page;
    this.box = page.getByRole("combobox", { name: "Label", exact: true });
    this.name = page.locator(".case .about span").first();
  }

  step(name) {
    return this.page.getByRole("group", { name: "Steps" }).getByRole("button", { name, exact: true }).click();
  }

  tally(name) {
    return this.page.locator(".tallies div", { has: this.page.getByText(name, { exact: true }) }).locator("dd");
  }

  async current() {
    await expect(this.page.locator(".desk")).toHaveAttribute("aria-busy", "false");
    await expect(this.box).toBeFocused();
    return this.name.textContent();
  }

  /** Presses keys, and waits for the document to go. */
  async press(...keys) {
    const name = await this.current();
    for (const key of keys) await this.page.keyboard.press(key);
    await expect(this.page.locator(".case .about").getByText(name, { exact: true })).toBeHidden();
    return name;
  }

  type(label) {
    return this.press(...label, "Enter");
  }
}

test("coding documents: from a workbook of bills to reviewed, audited and exported codes", async ({ site, page }) => {
  const [all, desk] = [bills(), new Desk(page)];
  const fresh = all.filter((bill) => bill.isNew);
  const truth = Object.fromEntries(all.map((bill) => [bill.id, bill.code]));
  const table = [["id", "year", "code", "title", "summary"], ...all.map((bill) => [bill.id, bill.year, bill.isNew ? "" : bill.code, bill.title, bill.summary])];
  const file = site.file("bills.xlsx", workbook(table));

  await site.open(file);
  await expect(page.locator("main .chip", { hasText: /^03$/ }).first()).toBeVisible();
  await expect(page.locator(".mapping thead")).toContainText(/year → date.*code → label.*title → text.*summary → text/);
  await expect(page.locator("#documents-over-time")).toContainText("By year and class");
  await expect(desk.tally("duplicates")).toHaveText("1");
  await expect(page.locator(".notes")).toContainText("Classes with fewer than 5 documents, which are hard to learn: 1.");
  await site.go("Drift");
  await expect(page.getByRole("region", { name: "Changed class" }).locator("tbody tr").first()).toBeVisible();
  await site.go("Evaluate");
  await expect(page.getByText("Your unlabelled ones are newer")).toBeVisible();
  await site.button("Forward in time").click();
  await expect(page.locator(".overview")).toContainText("the largest class");

  await site.go("Label");
  await expect(site.headline).toContainText(`Labelled ${fresh.length} documents`);
  await page.getByLabel("Labels to accept unseen").fill("0");
  await expect(desk.tally("to review")).toHaveText(String(fresh.length));
  await page.getByLabel("Labels to accept unseen").fill("100");
  await expect(desk.tally("to review")).toHaveText("0");
  await page.locator("#coverage .plot:has(svg)").click();
  await expect(page.locator(".acceptance")).toContainText(/Labels to accept unseen(4|5)\d%About \d+% of the/);

  await site.button("Review the rest").click();
  const mine = {};
  await expect(page.getByRole("listbox").getByRole("option").nth(1)).toContainText("runner-up");
  const runnerUp = await page.getByRole("listbox").locator(".chip").nth(1).textContent();
  mine[await desk.press("ArrowDown", "Enter")] = runnerUp;
  const mistaken = await desk.type("99");
  await desk.press("Control+z");
  expect(await desk.current()).toBe(mistaken);
  await desk.press("ArrowRight");
  for (let done = 0; done < 10; done++) {
    const id = await desk.current();
    mine[await desk.type(truth[id])] = truth[id];
  }
  await expect(desk.tally("reviewed")).toHaveText("11");
  await expect(site.button("Retrain with 11 more")).toBeEnabled();
  await desk.current();
  await page.keyboard.press("Control+Enter");
  await expect(site.button("Retrain")).toBeDisabled();
  await desk.current();
  const predicted = await page.getByRole("listbox").locator(".chip").first().textContent();
  mine[await desk.press("Enter")] = predicted;

  await site.go("Collection");
  await site.unfold("Settings");
  await page.getByLabel("Language").selectOption("Spanish");
  await site.go("Label");
  await site.unfold("Settings");
  await page.getByLabel("Word weights").selectOption("TF");
  await expect(desk.tally("reviewed")).toHaveText("12");

  await desk.step("Audit");
  await page.getByLabel("Sample size").selectOption("100");
  await site.button("Draw the sample").click();
  await expect(desk.box).toBeFocused();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([...Object.values(CODES), "98"]);
  const sample = [];
  while (sample.length < 100) sample.push(await desk.type(truth[await desk.current()]));
  await expect(page.locator("#corrected-shares svg")).toBeVisible();
  const agreement = await page.getByRole("heading", { name: "agrees with you" }).textContent();

  await desk.step("Export");
  await expect(page.locator(".methods")).toContainText(/We reviewed 12 documents.*a random sample of 100 of/);
  const rows = cellsOf(await site.downloadText(site.button("Download as CSV")));
  expect(rows.map((cells) => cells.slice(0, 5))).toEqual(table.map((row) => row.map(String)));
  expect(rows[0].slice(5)).toEqual(["predicted_label", "confidence", "final_label", "origin"]);
  expect(agreement).toContain(`${rows.filter(([id, , , , , label]) => sample.includes(id) && label === truth[id]).length}.0%`);
  const outcome = ([id, , code, , , label]) => (code ? [code, "given"] : id in mine || sample.includes(id) ? [mine[id] ?? truth[id], "corrected"] : [label, "predicted"]);
  expect(rows.slice(1).map((cells) => cells.slice(7))).toEqual(rows.slice(1).map(outcome));

  const [one, other] = rows.filter((cells) => cells[8] === "predicted");
  [one[7], other[7]] = [one[7] === "03" ? "7" : "3", "03; 07"];
  await site.drop("edited.csv", [rows[0], ...rows.slice(1).reverse()].join("\n"));
  await expect(page.getByText("matched by “id”: 1.")).toBeVisible();
  await expect(page.getByText("seems to hold several labels")).toBeVisible();
  await expect(desk.tally("reviewed")).toHaveText("13");
  const again = cellsOf(await site.downloadText(site.button("Download as CSV")));
  expect(again.find(([id]) => id === one[0]).slice(7)).toEqual([`0${one[7]}`, "corrected"]);

  const coded = site.file("coded.xlsx", await site.download(site.button("Download the labelled rows")));
  expect(JSON.parse(tidemark("inspect", coded, "--label-column", "final_label")).classes).toHaveProperty("03");
  const model = site.file("bills.tidemodel", await site.download(site.button("Download the model")));
  const nextYear = site.file("next.csv", ["id,year,title,summary", `HR-0,2021,${fresh[0].title},${fresh[0].summary}`].join("\n"));
  expect(Object.values(CODES)).toContain(cellsOf(tidemark("apply", "--model", model, nextYear))[1][4]);

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await site.open(file);
  await site.go("Label");
  await desk.step("Export");
  await page.getByLabel("Read corrections").setInputFiles(coded);
  await expect(desk.tally("reviewed")).toHaveText(String(again.filter((cells) => cells[8] === "corrected").length));
});

test("a user with no labels names the classes, trains, and reviews to the end", async ({ site, page }) => {
  const texts = ["red wine", "white wine", "dry wine", "blue sky", "grey sky", "night sky"];
  await site.open(site.file("notes.csv", ["id,text", ...texts.map((text) => `${text.replace(" ", "-")},${text}`)].join("\n")));
  await site.go("Label");
  const desk = new Desk(page);
  await desk.current();
  await expect(site.button("Train")).toBeDisabled();
  const [classes, classOf] = [new Set(), (id) => (id.endsWith("wine") ? "drink" : "weather")];
  let done = 0;
  for (; classes.size < 2; done++) classes.add(classOf(await desk.type(classOf(await desk.current()))));
  await site.button("Train").click();
  await expect(site.headline).toContainText("Labelled 6 documents");

  const learned = await desk.press("Control+z").then(() => desk.current());
  await expect(site.button("Download the labelled rows")).toBeEnabled();
  expect(await desk.type(classOf(learned))).toBe(learned);
  for (; done < texts.length; done++) await desk.type(classOf(await desk.current()));
  await expect(page.getByText("Nothing is left to review.")).toBeVisible();
  const rows = cellsOf(await site.downloadText(site.button("Download the labelled rows")));
  expect(rows.slice(1).map((cells) => cells.slice(4))).toEqual(texts.map((text) => [classOf(text), "corrected"]));
});

test("a document with no known word is marked, and a listed one can be reviewed", async ({ site, page }) => {
  await site.open(site.file("old.csv", "id,label,text\n1,drink,red wine\n2,drink,dry wine\n3,weather,blue sky\n4,drink; weather,wine sky\n"));
  await site.go("Label");
  await site.choose(site.file("new.csv", "id,text\na,white wine\nb,goat cheese\n"));
  const desk = new Desk(page);
  await expect(desk.tally("with no known word")).toHaveText("1");
  await expect(page.locator(".remarks")).toContainText("several labels, such as “drink; weather”");
  await expect(page.locator(".documents .about")).toHaveText([/confident\s*runner-up/, /no known word/]);
  await site.button("Review this").first().click();
  await expect(desk.name).toHaveText("a");
  await desk.press("Enter");
  await expect(page.locator(".case .flag")).toHaveText("No known word");
  await expect(page.getByRole("listbox").getByRole("option", { selected: true })).toHaveCount(0);
});
