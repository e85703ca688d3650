// No stale figure passes for a current one, and no correction is lost.
import { expect, test, tidemark } from "./site.js";

const RESULTS = { Collection: /documents in/, Dates: /time expressions in/, Drift: /^After/, Evaluate: /^Time/, Label: /^Labelled/, Events: /events? in/, Search: /found/ };

/** Keeps the page's requests from the engine during `action`, so that no task can end before it does. */
async function whileHeld(page, action) {
  await page.evaluate(() => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => post.apply(this, message));
    };
    globalThis.release = () => {
      Worker.prototype.postMessage = post;
      held.forEach((send) => send());
    };
  });
  await action();
  await page.evaluate(() => globalThis.release());
}

async function result(site, screen) {
  await site.go(screen);
  if (screen === "Search") await site.page.getByLabel("Words and a time").fill("bankers");
  await expect(site.page.locator(".results:not([inert]) h1")).toHaveText(RESULTS[screen]);
  await expect(site.page.locator(".progress, main [inert]")).toHaveCount(0);
  return site.headline.textContent();
}

async function everyResult(site) {
  const results = {};
  for (const screen of Object.keys(RESULTS)) results[screen] = await result(site, screen);
  return results;
}

/** Makes one correction of each kind, and gives for each screen what shows that it holds. */
async function correct(site) {
  const { page } = site;
  await site.button("Exclude").last().click();
  await expect(site.headline).toContainText("499 documents");
  await result(site, "Dates");
  await page.getByLabel("Corrected value").fill("1999-12-31");
  await page.keyboard.press("Enter");
  await expect(page.locator("mark.corrected")).toBeVisible();
  await result(site, "Label");
  await site.button("Review this").first().click();
  await page.locator(".picker input").fill("Gossip");
  await page.keyboard.press("Enter");
  await expect(site.button("Retrain with 1 more")).toBeVisible();
  await result(site, "Events");
  await page.getByLabel("Title of the event").fill("The big story");
  await page.keyboard.press("Enter");
  await expect(page.locator("#event-list")).toContainText("The big story");
  return {
    Collection: page.locator(".amendments li"),
    Dates: page.locator("mark.corrected", { hasText: "1999-12-31" }),
    Label: page.getByRole("region", { name: "Labels given" }).getByText("Gossip"),
    Events: page.locator("#event-list").getByText("The big story"),
  };
}

test("a result is dimmed from the moment that a setting under it changes", async ({ site, page }) => {
  await page.goto("./#/collection?example=town&simulate-documents=500&folds=2");
  const changes = [
    ["Collection", "Class drift", "0.1"],
    ["Dates", "Gap", "5"],
    ["Drift", "Term drift", "0.9"],
    ["Drift", "Alpha", "0.6"],
    ["Evaluate", "Similarity drift", "0.1"],
    ["Label", "Alpha", "0.7"],
    ["Events", "How tight an event is", "0.9"],
    ["Search", "Words and a time", "players"],
  ];
  for (const [screen, label, value] of changes) {
    await result(site, screen);
    const control = page.getByLabel(label, { exact: true });
    if (await control.isHidden()) await site.unfold("Settings");
    await whileHeld(page, async () => {
      await control.fill(value);
      await expect(page.locator("[inert] h1"), label).toHaveCount(1);
      await expect(page.locator(".chart:not([inert] *)"), label).toHaveCount(0);
    });
    await expect(page.locator(".progress, main [inert]")).toHaveCount(0);
  }
});

test("once the data changes, every screen says what it would of that data opened afresh", async ({ site, page }) => {
  const rows = tidemark("simulate", "--documents", "500").split("\n");
  await site.open(site.file("all.csv", rows.join("\n")));
  const before = await everyResult(site);
  await site.go("Collection");
  await site.unfold("Exclude documents");
  await page.getByLabel("One class").selectOption("Business");
  await site.button("Exclude the class").click();
  await expect(site.headline).toContainText("in 5 classes");
  const after = await everyResult(site);
  expect(after).not.toEqual(before);

  page.once("dialog", (dialog) => dialog.accept());
  await site.open(site.file("fewer.csv", rows.filter((row) => !row.includes(",Business,")).join("\n")));
  await expect(page.getByRole("banner")).toContainText("fewer.csv");
  expect(await everyResult(site)).toEqual(after);
});

test("each long task can be cancelled and taken up again, and the corrections stay", async ({ site, page }) => {
  await site.open(site.town(500));
  const corrections = await correct(site);
  const cancelled = async (start) => {
    await whileHeld(page, async () => {
      await start();
      await site.button("Cancel").click();
    });
    await expect(page.locator(".progress")).toHaveCount(0);
  };

  await result(site, "Collection");
  await cancelled(() => page.getByLabel("Add files").setInputFiles(site.town(20_000)));
  await expect(page.getByText("Cancelled. Nothing was lost.")).toBeVisible();
  await expect(site.headline).toContainText("499 documents");
  await site.unfold("Settings");
  await cancelled(() => page.getByLabel("Language").selectOption("Spanish"));
  await expect(page.getByLabel("Language").locator(":checked")).toHaveText("Detected: English");

  await page.getByLabel(/^Stem/).uncheck();
  await result(site, "Collection");
  for (const screen of ["Drift", "Evaluate", "Events"]) {
    await cancelled(() => site.go(screen));
    await expect(site.headline).toHaveText(/\?$/);
    await site.button("Resume").click();
    await result(site, screen);
  }
  await result(site, "Label");
  await site.unfold("Settings");
  await whileHeld(page, async () => {
    await page.getByLabel("Alpha").fill("0.7");
    await site.button("Cancel").click();
  });
  await expect(site.headline).toHaveText("You have labelled 1 document.");
  await expect(site.button("Download the labelled rows")).toBeDisabled();
  await site.button("Resume").click();
  await result(site, "Label");
  await cancelled(() => site.button("Check the given labels").click());
  await expect(site.button("Check the given labels")).toBeEnabled();
  await site.button("Accept").click();
  await site.go("Project");
  await cancelled(() => site.button("Download a report").click());
  await expect(site.button("Download a report")).toBeEnabled();

  for (const [screen, correction] of Object.entries(corrections)) {
    await site.go(screen);
    await expect(correction).toBeVisible();
  }
});

test("a reload on any screen of a kept project brings back its result and the corrections", async ({ site, page }) => {
  await site.open(site.town(500));
  await site.button("Keep it on this device").click();
  const corrections = await correct(site);
  for (const screen of Object.keys(RESULTS)) {
    const before = await result(site, screen);
    await expect(page.locator(".standing")).toHaveText("Saved");
    await page.reload();
    await expect(page).toHaveTitle(`${screen} · Tidemark`);
    const after = await result(site, screen);
    // A reload trains the classifier on the label that it had not yet learned.
    if (screen !== "Label") expect(after).toBe(before);
    if (screen in corrections) await expect(corrections[screen]).toBeVisible();
  }
});
