import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "./site.js";

const fixture = (name) => `tests/data/formats/${name}`;
const SAME = "4 documents in 2 classes, from 15 March 2001 to 18 June 2004.";
const ROWS = "date,label,text\n2001,A,red wine\n2002,A,Red wine.\n2003,B,blue sky\n2003,C,sea\n9999-12-31,A,hills\n2002,A,rain\n";

function labelledFolder(info) {
  const root = info.outputPath("news");
  for (const [label, name] of [["Sport", "2001-03-15.txt"], ["Trade", "2002-04-16.txt"]]) {
    mkdirSync(`${root}/${label}`, { recursive: true });
    writeFileSync(`${root}/${label}/${name}`, `About ${label}`);
  }
  return root;
}

test("heavy parsers are fetched only for a file that needs them, and every kind opens", async ({ site, page, context }) => {
  const fetched = [];
  // The service worker keeps them for offline use, later and without holding anything up.
  context.on("request", (request) => request.url().includes("/parser") && !request.serviceWorker() && fetched.push(request.url()));
  const open = async (name) => {
    await site.open(fixture(name));
    await expect(site.headline).toHaveText(SAME);
    await expect(page.locator("main .documents li").first()).toContainText("Le café, le thé & les prix d'été");
  };
  for (const name of ["pandas-records.json", "weka.arff", "rispy.ris", "pubmed.txt", "text.zip"]) await open(name);
  expect(fetched).toEqual([]);
  const documents = ["docx", "odt", "html", "markdown", "libreoffice-pdf", "reportlab-pdf", "mbox", "outlook"];
  for (const name of ["openpyxl.xlsx", "libreoffice.xls", "libreoffice.ods", "bibtexparser.bib", ...documents.map((kind) => `${kind}.zip`)]) {
    await open(name);
  }
  expect(fetched).not.toEqual([]);
});

test("private files are accounted for, and each document says where it came from", async ({ site, page }) => {
  await site.open(fixture("private.zip"));
  await expect(site.headline).toContainText("8 documents");
  await expect(page.locator("details[open] .problems li")).toHaveText([/scan.pdf: it has no text/, /locked.pdf: it is locked/, /cut.docx/, /photo.png/]);

  const reply = page.locator("main .documents li", { hasText: "It ended yesterday" });
  await reply.getByText("Quoted text").click();
  await expect(reply.getByText("in Zanzibar")).toBeVisible();
  await site.button("Its attachments", reply).click();
  await expect(site.drawer.locator("li")).toHaveText([/It ended yesterday/, /An older matter/]);
  await site.button("Close").click();

  await page.getByTitle("Show: Documents dated by the opening lines").click();
  await site.button("Change date", site.drawer).click();
  await page.getByLabel("New date").fill("someday");
  await page.keyboard.press("Enter");
  await expect(site.drawer.getByRole("alert")).toContainText("is not a date");
  await page.getByLabel("New date").fill("2005-01-02");
  await page.keyboard.press("Enter");
  await expect(site.headline).toContainText("to 2 January 2005");
});

test("a parser that crashes costs one file", async ({ site, page, context }) => {
  // Asked for a format that it lacks, the real module panics and traps.
  await context.route("**/parser.js", async (route) => {
    const [response, opening] = [await route.fetch(), "export function parse(format, file) {"];
    const sabotage = 'if (new TextDecoder().decode(file).includes("CRASH")) format = 999;';
    await route.fulfill({ response, body: (await response.text()).replace(opening, opening + sabotage) });
  });
  const mails = ["before", "CRASH", "after"].map((body) => `From a@b Mon Mar  5 10:00:00 2001\nFrom: a@b\n\n${body}\n\n`);
  await site.open(site.file("box.mbox", mails.join("")));
  await expect(page.locator("details[open] .problems li")).toHaveText([/message 2: the reader of its format failed/]);
  await expect(page.locator("main .documents li")).toHaveText([/before/, /after/]);
});

test("a folder is labelled by its subfolders, whether picked or dropped", async ({ site, page, context }, info) => {
  const [root, headline] = [labelledFolder(info), "2 documents in 2 classes, from 15 March 2001 to 16 April 2002."];
  await page.getByLabel("Choose a folder").setInputFiles(root);
  await expect(site.headline).toHaveText(headline);

  await site.open(site.town(50));
  const devtools = await context.newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files: [root], dragOperationsMask: 1 } });
  }
  await expect(site.headline).toHaveText(headline);
  await expect(page.locator("main .documents li")).toHaveText([/news\/Sport\/2001-03-15.txt/, /news\/Trade/]);
});

test("another sheet can be chosen, and files added", async ({ site, page }) => {
  await site.open(fixture("openpyxl.xlsx"));
  await page.getByLabel("sheet Notes (1)").check();
  await expect(site.headline).toContainText("5 documents");
  await page.getByLabel("sheet Data (4)").uncheck();
  await expect(site.headline).toContainText("1 document ");
  await page.getByLabel("Add files").setInputFiles({ name: "more.ris", mimeType: "text/plain", buffer: readFileSync(fixture("rispy.ris")) });
  await expect(site.headline).toContainText("5 documents");
});

test("exclusions and merges are listed and undone", async ({ site, page }) => {
  await site.open(site.file("rows.csv", ROWS));
  await site.button("Treat as undated").click();
  await expect(site.headline).toHaveText("6 documents in 3 classes, from 2001 to 2003.");
  await site.unfold("Exclude documents or merge classes");
  await site.button("Exclude the duplicates (1)").click();
  await expect(site.headline).toContainText("5 documents");
  await page.getByLabel("Rare classes").selectOption("Fewer than 2 documents");
  await site.button("Merge 2 classes into “Other”").click();
  await expect(site.headline).toContainText("in 2 classes");

  await page.getByTitle("Show: Excluded documents").click();
  await expect(site.drawer.locator("li")).toHaveText([/Red wine/]);
  await site.button("Close").click();
  await site.button("Undo: Excluded the duplicates").click();
  await expect(site.headline).toContainText("6 documents in 2 classes");
});
