// What the rows do in the site.

/** @typedef {import("@playwright/test").Page} Page */

/** Gives the page's time of the frame in which a text appears: Playwright's own waits poll too slowly to time by.
 * @param {Page} page @param {string} selector */
export async function appears(page, selector, text = "") {
  const outcome = await page.waitForFunction(([selector, text]) => {
    const fault = document.querySelector("[role=alert]")?.textContent;
    return fault || (document.querySelector(selector)?.textContent?.includes(text) && performance.now());
  }, [selector, text], { timeout: 0 });
  const time = await outcome.jsonValue();
  if (typeof time !== "number") throw new Error(String(time));
  return time;
}

/** Gives the seconds from the choice of the file to its summary. @param {Page} page @param {string} corpus */
export async function open(page, corpus) {
  await page.evaluate(() => addEventListener("change", () => performance.mark("chosen"), { capture: true, once: true }));
  await page.locator("#choose-files").setInputFiles(corpus);
  const shown = await appears(page, ".tallies", "documents");
  return (shown - (await page.evaluate(() => performance.getEntriesByName("chosen").at(-1)?.startTime ?? 0))) / 1000;
}

/** Waits until the screen shows what is given. @param {Page} page @param {string} screen */
export async function go(page, screen, selector = "h1", text = "") {
  await page.evaluate((screen) => (location.hash = `#/${screen}`), screen);
  await appears(page, selector, text);
}

/** @param {Page} page @param {string} name */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name, exact: true }).click()]);
  return file.path();
}

/** Opens the Evaluate screen with only these classifiers, and gives a function that starts a whole run of them.
 * @param {Page} page @param {string[]} titles @param {string} [k] */
export async function planEvaluation(page, titles, k) {
  await go(page, "evaluate", ".check");
  await page.getByText("Settings").click();
  for (const box of await page.locator(".check").all()) {
    if (!titles.includes((await box.textContent()) ?? "")) await box.getByRole("checkbox").uncheck();
  }
  if (k) await page.getByLabel("Neighbours").selectOption(k);
  return restart(page);
}

/** Stops the work, and gives a function that starts it again. A new seed discards what has run so far.
 * @param {Page} page */
export async function restart(page) {
  const seed = page.getByLabel("Seed");
  await page.evaluate(() => [...document.querySelectorAll("button")].find((button) => button.textContent === "Cancel")?.click());
  // The engine may still be preparing the plans that were cancelled.
  await page.waitForTimeout(4000);
  await seed.fill("2");
  return () => seed.blur();
}

/** @param {Page} page */
export function evaluated(page) {
  return appears(page, ".results:not([inert]) .lede", "Tested on");
}
