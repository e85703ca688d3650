import { expect, test, tidemark } from "./site.js";

const INCIDENTS = "tests/data/incidents.csv";

async function openEvents(site, page) {
  await site.open(INCIDENTS);
  await site.go("Events");
  await expect(site.headline).toHaveText("7 events in 11 documents.");
  await expect(page.locator(".member")).toHaveCount(3);
}

test("events are listed with their reasons, zoom, and download as the command line prints them", async ({ site, page }) => {
  await openEvents(site, page);
  await expect(page.locator(".reason")).toHaveText([/same event as ferry-/, /same event as ferry-1, a day apart/, /days apart/]);
  expect(await site.downloadText(site.button("Rows with their event"))).toBe(tidemark("events", INCIDENTS));
  expect(await site.downloadText(site.button("Chronology, Markdown"))).toContain("(incidents.csv, line 2)");

  const list = page.locator("#event-list");
  await page.locator("#events-over-time .plot:has(svg)").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(list.locator("h2")).toHaveText("Events of March 2021");
  await expect(list.locator("li")).toHaveCount(4);
  await site.button("Zoom out").click();
  await expect(list.locator("li")).toHaveCount(7);
  await page.getByLabel("Find an event").fill("roses");
  await expect(list.locator("li")).toHaveText([/No date/]);
});

test("events are renamed, merged, split and moved, which survives a re-run and can be undone", async ({ site, page }) => {
  await openEvents(site, page);
  const [list, members] = [page.locator("#event-list"), page.locator(".member")];
  const isCurrent = () => expect(page.locator("main [inert]")).toHaveCount(0);
  await page.getByLabel("Title of the event").fill("The <b>Marisol");
  await page.keyboard.press("Enter");
  await expect(list).toContainText("The <b>Marisol");
  await isCurrent();

  await site.button("Merge with…").click();
  await site.button(/Holloway Mill/, list).click();
  await expect(members).toHaveCount(5);
  await isCurrent();
  await page.getByLabel("Select ferry-3").check();
  await site.button("Split off").click();
  await expect(members).toHaveCount(4);
  await isCurrent();
  await page.getByLabel("Select fire-2").check();
  await site.button("Move to…").click();
  await site.button(/chess cup/, list).click();
  await expect(members).toHaveText([/Holloway Mill fire began.*You put it here/s, /chess cup/]);

  await page.getByLabel("How tight an event is").fill("1");
  await isCurrent();
  await expect(site.button(/The <b>Marisol.*3 documents/, list)).toBeVisible();
  await page.getByLabel("How tight an event is").fill("0.5");
  for (const left of ["4 edits", "3 edits", "2 edits", "1 edit"]) {
    await expect(page.locator(".event")).toContainText(left);
    await isCurrent();
    await site.button("Undo").click();
  }
  await expect(site.button("Undo")).toBeDisabled();
  await isCurrent();
  expect(await site.downloadText(site.button("Rows with their event"))).toBe(tidemark("events", INCIDENTS));
});

test("a point of Figure 1 applies its similarity and threshold", async ({ site, page }) => {
  await openEvents(site, page);
  await site.button("Compare the paper’s three similarities").click();
  await expect(page.getByRole("region", { name: "The three similarities" }).locator("tbody tr")).toHaveText([/No time.* s$/, /Time-Cosine/, /Event-Time/]);
  await expect(page.locator(".progress")).toHaveCount(0);
  await page.locator("#f1-by-threshold .plot:has(svg)").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("slider", { name: "Term threshold" })).toHaveValue("0.06");
  await expect(page.locator(".reason").first()).toContainText("It began this event");
  expect(await site.downloadText(site.button("Rows with their event"))).toBe(tidemark("events", INCIDENTS, "--similarity", "terms", "--term-threshold", "0.06"));
});

test("a larger collection has the same events in the browser, for stories of either length", async ({ site, page }) => {
  const town = site.town(1500);
  await site.open(town);
  await site.go("Events");
  for (const [name, stories] of [["Days", "days"], ["Months", "months"]]) {
    const rows = tidemark("events", town, "--stories", stories);
    const count = new Set(rows.trim().split("\n").slice(1).map((row) => row.split(",").at(-1))).size;
    await page.getByLabel("Stories last").selectOption(name);
    await expect(site.headline).toContainText(new RegExp(`^${count.toLocaleString("en")} event`));
    expect(await site.downloadText(site.button("Rows with their event"))).toBe(rows);
  }
});
