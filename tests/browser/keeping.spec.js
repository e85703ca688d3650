import { readFileSync } from "node:fs";
import { expect, Site, test, tidemark } from "./site.js";

const INCIDENTS = "tests/data/incidents.csv";

async function rename(site, title) {
  await site.go("Events");
  await expect(site.page.locator(".event:not([inert]) .member")).toHaveCount(3);
  await site.page.getByLabel("Title of the event").fill(title);
  await site.page.keyboard.press("Enter");
  await expect(site.page.locator("#event-list")).toContainText(title);
}

async function keep(site) {
  await site.open(INCIDENTS);
  await site.button("Keep it on this device").click();
  await saved(site);
}

const saved = (site) => expect(site.page.locator(".standing")).toHaveText("Saved");

async function inNewTab(site) {
  const other = new Site(await site.page.context().newPage(), site.info);
  await other.page.goto("./");
  await other.button("incidents.csv").click();
  await expect(other.headline).toContainText("11 documents");
  return other;
}

test("kept work survives a reload and a killed tab, beside other projects, until everything is erased", async ({ site, page }) => {
  await keep(site);
  await rename(site, "The grounding");
  await page.getByLabel("How tight an event is").fill("0.6");
  await saved(site);
  await page.reload();
  await expect(page.locator("#event-list")).toContainText("The grounding");
  await expect(page.getByLabel("How tight an event is")).toHaveValue("0.6");
  await site.open(site.town(500));
  await expect(site.headline).toContainText("500 documents");
  await saved(site);
  await page.close();

  const other = await inNewTab(site);
  await other.go("Events");
  await expect(other.page.locator("#event-list")).toContainText("The grounding");
  await other.go("Project");
  await expect(other.page.locator(".kept tbody th")).toHaveText(["town.csv", "incidents.csv (open)"]);
  other.page.once("dialog", (dialog) => dialog.accept());
  await Promise.all([other.page.waitForEvent("load"), other.button("Erase everything").click()]);
  await expect(other.page.locator("mark").first()).toBeVisible();
  expect(await other.stored()).toEqual([0, 0, 0]);
});

test("for this visit only, the question is asked once and leaving asks first", async ({ site, page }) => {
  await site.open(INCIDENTS);
  await site.button("This visit only").click();
  await site.open(site.town(500));
  await expect(site.headline).toContainText("500 documents");
  await expect(page.locator(".keeping")).toHaveCount(0);
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
  expect(await site.stored()).toEqual([0, 0, 0]);
});

test("the same project in two tabs is pointed out, and neither's work is lost", async ({ site, page }) => {
  await keep(site);
  const other = await inNewTab(site);
  for (const tab of [site, other]) await expect(tab.page.locator(".keeping")).toContainText("also open in another tab");
  await rename(site, "First tab");
  await saved(site);
  await rename(other, "Second tab");
  await expect(other.alert).toContainText("changed or erased in another tab");
  await other.button("Keep this as a copy").click();
  await saved(other);
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(page.locator("#event-list")).toContainText("First tab");
  await expect(other.page.locator("#event-list")).toContainText("Second tab");
});

test("a full disk and refused storage are reported, and damage nothing", async ({ site, page, context, baseURL }) => {
  const [session, origin] = [await context.newCDPSession(page), new URL(baseURL).origin];
  // The site's own files count towards the quota too.
  await expect(page.locator("#offline")).toBeVisible();
  const { usage } = await session.send("Storage.getUsageAndQuota", { origin });
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 200_000 });
  await keep(site);
  await site.open(site.town(20_000));
  await expect(site.alert).toContainText("is full");
  await expect(site.headline).toContainText("20,000 documents");
  await (await inNewTab(site)).page.close();

  await page.evaluate(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  await site.button("Try again").click();
  await expect(site.alert).toContainText("refused");
  const file = site.file("rescued.tidemark", await site.download(site.button("Download the project file")));
  expect(JSON.parse(tidemark("inspect", file)).documents).toBe(20_000);
});

test("a project file opens in the site and on the command line, and a damaged one is refused", async ({ site, page }) => {
  await site.open(INCIDENTS);
  await rename(site, "The grounding");
  await page.getByLabel("Stories last").selectOption("Months");
  await expect(page.locator("main [inert]")).toHaveCount(0);
  const chronology = await site.downloadText(site.button("Chronology, Markdown"));
  await site.go("Project");
  const file = site.file("work.tidemark", await site.download(site.button("Download the project file")));
  expect(chronology).toContain("The grounding");
  expect(tidemark("events", file, "--format", "chronology-markdown")).toBe(chronology);

  await page.reload();
  await site.open(file);
  await site.go("Events");
  await expect(page.locator("#event-list")).toContainText("The grounding");
  await site.go("Start");
  page.once("dialog", (dialog) => dialog.accept());
  await site.choose(site.file("cut.tidemark", readFileSync(file).subarray(0, -60)));
  await expect(site.alert).toContainText("cut short");
});
