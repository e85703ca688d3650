import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, hosted, test } from "./site.js";

const MAIL = "From: a@example.org\nDate: Tue, 1 Jun 2021 10:00:00 +0000\nSubject: The bridge\n\nIt fell yesterday.\n";

hosted("after one visit a worker respawns, a parser loads and an example opens with no network", async ({ site, page, host }) => {
  site.expectFaults(/ERR_/);
  await expect(page.locator("#offline")).toBeVisible();
  host.isUp = false;
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await site.open(site.town(20_000));
    await site.go("Evaluate");
    await site.button("Cancel").click();
    await expect(page.locator("main")).toContainText("Cancelled");
    await site.open(site.file("bridge.eml", MAIL));
    await expect(site.headline).toContainText("1 document");
  }
  await site.go("Start");
  await site.button("Un mes en Valdemora").click();
  await expect(site.headline).toContainText("in 30 documents");
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await page.goto(`${host.url}privacy.html`);
  await expect(site.headline).toContainText("stay on your device");
});

hosted("an update waits for the open tab, and builds never mix", async ({ site, page, host, context }) => {
  await expect(page.locator("#offline")).toBeVisible();
  await site.open(site.town(500));
  const old = readdirSync(host.folder).find((name) => name.startsWith("build-"));
  renameSync(`${host.folder}/${old}`, `${host.folder}/build-next`);
  for (const name of ["index.html", "privacy.html", "app.webmanifest", "offline.js"]) {
    writeFileSync(`${host.folder}/${name}`, readFileSync(`${host.folder}/${name}`, "utf8").replaceAll(old, "build-next"));
  }
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.locator("#update")).toBeVisible();
  await expect(site.headline).toContainText("500 documents");
  await site.open(site.file("bridge.eml", MAIL));
  await expect(site.headline).toContainText("1 document");

  await page.close();
  await expect(async () => {
    const next = await context.newPage();
    await next.goto(host.url);
    const script = await next.locator("#worker-script").getAttribute("content");
    await next.locator("mark").first().waitFor();
    await next.close();
    expect(script).toContain("build-next");
  }).toPass({ intervals: [1000] });
});

test("with no service worker, as on plain HTTP, it works and does not claim to be ready offline", async ({ site, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.reload();
  await site.open(site.town(500));
  await site.button("Keep it on this device").click();
  await expect(page.locator(".standing")).toHaveText("Saved");
  await expect(page.locator("#offline")).toBeHidden();
});

test("opened as a file, or in a browser with no WebAssembly, it says what to do", async ({ page }) => {
  await page.goto(pathToFileURL("dist/index.html").href);
  await expect(page.locator("#starting > p")).toContainText("web server");
  await expect(page.locator("#starting > p")).toBeVisible();
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto("./");
  await expect(page.locator("#starting > p")).toContainText("use a browser from");
  await expect(page.locator("#starting > p")).toBeVisible();
});
