// Finding time expressions on one core, warmed up, beside chrono-node's `parse` in the same browser.
import { readFileSync, writeFileSync } from "node:fs";
import { documentsOf } from "./documents.js";
import { json, seconds, tidemark } from "./measure.js";

const SAMPLE = "target/bench/texts.jsonl";

/** Enough text to time well, and little enough for the peer to finish. @param {string} corpus */
async function prepare(corpus) {
  const all = documentsOf(corpus);
  /** @type {{ date: string, text: string }[]} */
  const documents = [];
  for (let characters = 0; characters < 5_000_000; ) {
    const { date, text } = all[documents.length % all.length];
    documents.push({ date, text });
    characters += text.length + 1;
  }
  writeFileSync(SAMPLE, documents.map((document) => JSON.stringify(document)).join("\n"));
  return SAMPLE;
}

/** Goes to an empty page of the same origin, which can load the peer and our extractor.
 * @param {import("@playwright/test").Page} page */
async function leaveSite(page) {
  await page.route("**/empty", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  for (const [name, folder] of [["peer", "node_modules/chrono-node/dist/esm"], ["ours", "target/bench"]]) {
    await page.route(`**/${name}/**`, (route) => route.fulfill({ path: `${folder}/${route.request().url().split(`/${name}/`)[1]}` }));
  }
  await page.goto(new URL("/empty", page.url()).href);
}

/** Times the third pass over the texts.
 * @param {import("@playwright/test").Page} page @param {string} corpus @param {"peer" | "ours"} tagger */
async function taggerAlone(page, corpus, tagger) {
  const { language } = await json(tidemark("inspect", corpus));
  await leaveSite(page);
  const milliseconds = await page.evaluate(async ({ documents, language, tagger }) => {
    const module = await import(tagger === "peer" ? `/peer/locales/${language}/index.js` : `/${tagger}/tagger.js`);
    let pass = () => documents.forEach(({ date, text }) => module.parse(text, date ? new Date(date) : undefined));
    if (tagger === "ours") {
      await module.default();
      const texts = new module.Texts(documents.map(({ text }) => text), documents.map(({ date }) => date ?? ""), language);
      pass = () => texts.extract();
    }
    let elapsed = 0;
    for (let round = 0; round < 3; round++) {
      // The browser compiles hot code in the background, on the same core.
      await new Promise((resolve) => setTimeout(resolve, 500));
      const start = performance.now();
      pass();
      elapsed = performance.now() - start;
    }
    return elapsed;
  }, { documents: documentsOf(corpus), language, tagger });
  return { seconds: milliseconds / 1000 };
}

/** @type {Omit<import("./bench.js").Row, "browser">} */
const besideChrono = {
  peerName: "chrono-node",
  oneCore: true,
  prepare,
  async commandLine(path) {
    return { seconds: (await seconds(() => tidemark("extract", path))) - (await seconds(() => tidemark("inspect", path))) };
  },
  peerInBrowser: (page, corpus) => taggerAlone(page, corpus, "peer"),
};

/** @type {Record<string, import("./bench.js").Row>} */
export const extractionRows = {
  extract: { ...besideChrono, browser: (page, corpus) => taggerAlone(page, corpus, "ours") },
  // The Dates screen's whole request: also unpacking, languages, event times and the timeline.
  dates: {
    ...besideChrono,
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
        await call({ Open: { files: [new File([file], "texts.jsonl")], settings: [] } });
        let elapsed = 0;
        for (const gap of [2, 3, 4]) {
          // A new setting discards what was extracted. The first two rounds warm up.
          await call({ Redate: { dating: { source: "Published", event: { threshold: 1, gap, max_distance: 14 } } } });
          const start = performance.now();
          await call({ Chronicle: {} });
          elapsed = performance.now() - start;
        }
        return elapsed;
      }, { script, file: readFileSync(corpus, "utf8") });
      return { seconds: milliseconds / 1000 };
    },
  },
};
