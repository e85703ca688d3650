// Finding time expressions on one core, warmed up. The site's time is that of its Dates screen, from
// a changed setting to the redrawn timeline. The peer's is that of `parse` alone, in the same browser.
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { appears, open, seconds, tidemark } from "./classification.js";

/** Enough text to time well, and little enough for the peer to finish. @param {string} corpus */
function documentsOf(corpus) {
  const bytes = readFileSync(corpus);
  const text = (corpus.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  /** @type {Record<string, string>[]} */
  const all = text.startsWith("{") ? text.trim().split("\n").map((line) => JSON.parse(line)) : parse(text, { columns: true });
  /** @type {{ date: string, text: string }[]} */
  const documents = [];
  for (let characters = 0; characters < 5_000_000; ) {
    const { date, text } = all[documents.length % all.length];
    documents.push({ date, text });
    characters += text.length + 1;
  }
  return documents;
}

/** @type {{ path: string, language: string } | undefined} */
let sample;

/** The same documents as a file. @param {string} corpus */
function sampleOf(corpus) {
  if (!sample) {
    const path = "target/bench-texts.jsonl";
    writeFileSync(path, documentsOf(corpus).map((document) => JSON.stringify(document)).join("\n"));
    sample = { path, language: JSON.parse(tidemark("inspect", path)).language };
  }
  return sample;
}

/** @type {Record<string, import("./bench.js").Row>} */
export const extractionRows = {
  extract: {
    peerName: "chrono-node",
    oneCore: true,
    async browser(page, corpus) {
      await open(page, sampleOf(corpus).path);
      await page.getByRole("navigation").getByText("Dates").click();
      await appears(page, ".results:not([inert]) .entities", "");
      await page.getByText("Settings").click();
      await page.waitForTimeout(1000);
      const milliseconds = await page.getByLabel("Gap").evaluate(async (/** @type {HTMLInputElement} */ gap) => {
        const results = /** @type {HTMLElement} */ (document.querySelector(".results"));
        const start = performance.now();
        gap.value = "2";
        gap.dispatchEvent(new Event("change", { bubbles: true }));
        await new Promise((resolve) => new MutationObserver(() => results.inert || resolve(null)).observe(results, { attributes: true }));
        return performance.now() - start;
      });
      return { seconds: milliseconds / 1000 };
    },
    async commandLine(corpus) {
      const { path } = sampleOf(corpus);
      return { seconds: (await seconds(() => tidemark("extract", path))) - (await seconds(() => tidemark("inspect", path))) };
    },
    async peer(corpus, page) {
      await page.route("**/peer/", (route) => route.fulfill({ contentType: "text/html", body: "" }));
      await page.route("**/peer/**/*.js", (route) => route.fulfill({ path: `node_modules/chrono-node/dist/esm/${route.request().url().split("/peer/")[1]}` }));
      await page.goto(new URL("/peer/", page.url()).href);
      const milliseconds = await page.evaluate(async ({ documents, language }) => {
        const chrono = await import(`/peer/locales/${language}/index.js`);
        const run = (/** @type {typeof documents} */ some) => some.forEach(({ date, text }) => chrono.parse(text, date ? new Date(date) : undefined));
        run(documents.slice(0, documents.length / 4));
        const start = performance.now();
        run(documents);
        return performance.now() - start;
      }, { documents: documentsOf(corpus), language: sampleOf(corpus).language });
      return { seconds: milliseconds / 1000 };
    },
  },
};
