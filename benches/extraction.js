// Finding time expressions on one core, warmed up. The site's time is that of the request which its
// Dates screen makes, so it also covers unpacking, languages, event times and the timeline. The
// peer's is that of `parse` alone, in the same browser.
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { seconds, tidemark } from "./classification.js";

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

/** Goes to an empty page of the same origin. @param {import("@playwright/test").Page} page */
async function leaveSite(page) {
  await page.route("**/peer/", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(new URL("/peer/", page.url()).href);
}

/** @type {Record<string, import("./bench.js").Row>} */
export const extractionRows = {
  extract: {
    peerName: "chrono-node",
    oneCore: true,
    async browser(page, corpus) {
      const script = new URL((await page.locator("#worker-script").getAttribute("content")) ?? "", page.url()).href;
      await leaveSite(page);
      const milliseconds = await page.evaluate(async ({ script, file }) => {
        const worker = new Worker(script, { type: "module" });
        /** @param {object} request */
        const call = (request) => new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => data.Ended && (data.Ended[1].Ok ? resolve(null) : reject(new Error(JSON.stringify(data))));
          worker.postMessage({ Call: [1, request] });
        });
        await call({ Open: { files: [new File([file], "texts.jsonl")] } });
        let elapsed = 0;
        for (const gap of [2, 3, 4]) {
          // A new setting discards what was extracted. The first two rounds warm up.
          await call({ Redate: { dating: { source: "Published", event: { threshold: 1, gap, max_distance: 14 } } } });
          const start = performance.now();
          await call({ Chronicle: {} });
          elapsed = performance.now() - start;
        }
        return elapsed;
      }, { script, file: readFileSync(sampleOf(corpus).path, "utf8") });
      return { seconds: milliseconds / 1000 };
    },
    async commandLine(corpus) {
      const { path } = sampleOf(corpus);
      return { seconds: (await seconds(() => tidemark("extract", path))) - (await seconds(() => tidemark("inspect", path))) };
    },
    async peer(corpus, page) {
      await page.route("**/peer/**/*.js", (route) => route.fulfill({ path: `node_modules/chrono-node/dist/esm/${route.request().url().split("/peer/")[1]}` }));
      await leaveSite(page);
      const milliseconds = await page.evaluate(async ({ documents, language }) => {
        const chrono = await import(`/peer/locales/${language}/index.js`);
        const run = () => documents.forEach(({ date, text }) => chrono.parse(text, date ? new Date(date) : undefined));
        run();
        run();
        const start = performance.now();
        run();
        return performance.now() - start;
      }, { documents: documentsOf(corpus), language: sampleOf(corpus).language });
      return { seconds: milliseconds / 1000 };
    },
  },
};
