import { mail, pdf, zip } from "./forms.js";
import { expect, hosted } from "./site.js";

const FILES = {
  "mail/1.eml": mail("2021-03-04", "Ferry Marisol aground", "The ferry Marisol ran aground off Gull Point last Tuesday. Captain Orsini is safe."),
  "mail/2.eml": mail("2021-03-05", "Ferry Marisol refloated", "Tugs freed the ferry Marisol from Gull Point yesterday, said Captain Orsini."),
  "mail/3.eml": mail("2021-04-12", "Fire at Holloway Mill", "A fire gutted Holloway Mill yesterday. Warden Pike suspects the boiler."),
  "papers/2021-04-13 mill.pdf": pdf(["The boiler began the fire at Holloway Mill, Warden Pike has found."]),
  "papers/letter.pdf": pdf(["20 May 2021", "The chess cup goes to Brill."]),
  "papers/copy.pdf": pdf(["The roses won a prize at the flower show."], "20240901"),
  "papers/scan.pdf": pdf([]),
};

hosted("building a chronology: offline, from a zip of mails and PDFs to sourced events, and then erased", async ({ site, page, host }) => {
  site.expectFaults(/ERR_/);
  await expect(page.locator("#offline")).toBeVisible();
  host.isUp = false;
  await site.open(site.file("private.zip", zip(FILES)));
  await site.button("Keep it on this device").click();
  await expect(page.locator("details[open] .problems li")).toHaveText([/scan.pdf: it has no text/]);
  await site.button("Use no labels").click();
  await expect(site.headline).toHaveText("6 documents with no labels, from 4 March 2021 to 1 September 2024.");

  await expect(page.getByText("Dated: ")).toHaveText("Dated: 3 by the header, 1 by the file name, 1 by the metadata, 1 by the opening lines.");
  await site.button("Set those dates aside").click();
  await expect(site.headline).toContainText("to 20 May 2021");
  await page.getByTitle("Show: Undated documents").click();
  await site.button("Change date", site.drawer).click();
  await page.getByLabel("New date").fill("2021-06-01");
  await page.keyboard.press("Enter");
  await expect(site.headline).toContainText("to 1 June 2021");

  await page.getByRole("link", { name: "Read the dates" }).click();
  await expect(page.locator(".reader mark")).toHaveText(["last Tuesday2021-03-02"]);
  await site.go("Search");
  await page.getByLabel("Words and a time").fill("ferry on 4 March 2021");
  await page.getByLabel("Match on").selectOption("When it was written");
  await expect(page.locator(".documents li")).toHaveText([/1\.eml/]);
  await page.getByLabel("Match on").selectOption("Its event time");
  await expect(page.locator(".documents li")).toHaveText([/2\.eml/]);

  await site.go("Collection");
  await page.getByRole("link", { name: "Find the events" }).click();
  await expect(site.headline).toHaveText("4 events in 6 documents.");
  const [list, members] = [page.locator("#event-list"), page.locator(".event:not([inert]) .member")];
  await expect(members).toHaveText([/1\.eml/, /2\.eml/]);
  await site.button("Merge with…").click();
  await site.button(/chess cup/, list).click();
  await expect(members).toHaveCount(3);
  await page.getByLabel(/^Select .*letter.pdf/).check();
  await site.button("Split off").click();
  await expect(members).toHaveCount(2);
  await page.getByLabel("Title of the event").fill("The grounding");
  await page.keyboard.press("Enter");
  await expect(list).toContainText("The grounding");

  const chronology = await site.downloadText(site.button("Chronology, Markdown"));
  expect(chronology).toMatch(/## 2021-03-02.*The grounding\n\n- 2021-03-04: .*\(private.zip\/mail\/1.eml\)[^]*mill.pdf[^]*letter.pdf[^]*2021-06-01.*copy.pdf/);
  expect((await site.download(site.button("Chronology, CSV"))).toString()).toMatch(/^\uFEFFevent,/);
  expect(await site.downloadText(site.button("Download as SVG", page.locator("#events-over-time")))).toContain("When events began");

  await site.go("Project");
  await expect(page.locator(".kept tbody tr")).toHaveCount(1);
  page.once("dialog", (dialog) => dialog.accept());
  await Promise.all([page.waitForEvent("load"), site.button("Erase everything").click()]);
  await expect(page.locator("mark").first()).toBeVisible();
  expect(await site.stored()).toEqual([0, 0, 0]);
});
