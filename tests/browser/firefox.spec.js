// Playwright drives only its own build of Firefox, so this uses Puppeteer, over WebDriver BiDi.
import { writeFileSync } from "node:fs";
import { test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { expect, tidemark, withoutTimes } from "./site.js";

/** Runs in the page: clicks a button, and gives the text of the file that it would download. */
async function downloaded(name) {
  const saved = new Promise((resolve) => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => (resolve(blob), (URL.createObjectURL = create)(blob));
  });
  HTMLAnchorElement.prototype.click = () => {};
  [...document.querySelectorAll("button")].find((button) => button.textContent.includes(name)).click();
  return (await saved).text();
}

test("in Firefox the main job gives the command line's numbers, and kept work survives a reload", async ({ baseURL }, info) => {
  const town = info.outputPath("town.csv");
  writeFileSync(town, tidemark("simulate", "--documents", "800"));
  const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr", timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const shows = (selector, text) => expect.poll(() => page.$$eval(selector, (all) => all.map((one) => one.textContent).join())).toContain(text);
    const click = (text) => page.$$eval("button", (all, text) => all.find((button) => button.textContent.includes(text)).click(), text);
    await page.goto(baseURL);
    await shows("mark", "2021");
    await (await page.$("#choose-files")).uploadFile(town);
    await shows("h1", "800 documents");
    await click("Keep it on this device");
    await shows(".standing", "Saved");
    await page.reload();
    await shows("h1", "800 documents");

    await page.click("nav a[href='#/evaluate']");
    await shows(".results:not([inert]) .lede", "Tested on");
    expect(withoutTimes(await page.evaluate(downloaded, "every figure as JSON"))).toEqual(withoutTimes(tidemark("evaluate", town, "--json")));
    await page.click("nav a[href='#/events']");
    await shows(".event", "Event ");
    expect(await page.evaluate(downloaded, "Rows with their event")).toBe(tidemark("events", town));
    await page.click("nav a[href='#/label']");
    await shows("h1", "32");
    await shows("#offline:not([hidden])", "Ready offline");
  } finally {
    await browser.close();
  }
});
