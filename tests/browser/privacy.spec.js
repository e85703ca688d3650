import { existsSync } from "node:fs";
import { startHost } from "./host.js";
import { expect, hosted, tidemark } from "./site.js";
import { tour } from "./tour.js";

hosted("a full use asks only for the site's own files, with nothing of the user's, and stores nothing", async ({ site, page, host }) => {
  const file = site.file("xyzzy.csv", tidemark("simulate", "--documents", "500").replaceAll(" the ", " the xyzzy "));
  await tour(site, file, "xyzzy since 2005");
  await expect(page.locator("#offline")).toBeVisible();

  // The host hears the workers and the service worker too.
  expect(host.requests.some(({ originalUrl }) => originalUrl.endsWith("worker_bg.wasm"))).toBe(true);
  for (const { method, originalUrl, headers } of host.requests) {
    expect([method, existsSync(originalUrl.replace("/lab/tidemark", host.folder)), headers["content-length"], headers.cookie], originalUrl).toEqual(["GET", true, undefined, undefined]);
    expect(JSON.stringify(headers)).not.toContain("xyzzy");
  }
  expect(page.url()).toBe(`${host.url}#/how-it-works`);
  const stored = await page.evaluate(async () => {
    const cached = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return { others: [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length, document.cookie], cached: cached.flat().map(({ url }) => url) };
  });
  expect(stored.others).toEqual([0, 0, 0, ""]);
  expect(stored.cached.filter((url) => !existsSync(url.replace(host.url, `${host.folder}/`)))).toEqual([]);
});

hosted("neither the page nor a worker can reach a second origin", async ({ site, page, host }) => {
  site.expectFaults(/Content Security Policy/);
  const other = await startHost();
  await site.open(site.town(500));
  const reaches = (url) => fetch(url, { mode: "no-cors" }).then(() => true, () => false);
  // A worker of the pool may end while it is being asked.
  await expect(async () => {
    expect(page.workers().length, "the owner and its pool").toBeGreaterThan(1);
    for (const context of [page, ...page.workers()]) {
      expect([await context.evaluate(reaches, host.url), await context.evaluate(reaches, other.url)]).toEqual([true, false]);
    }
  }).toPass({ timeout: 90_000 });
  expect(other.requests).toEqual([]);
  other.stop();
});
