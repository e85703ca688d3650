// From a file to its events, and from a keystroke to a search's hits.
import { json, python, seconds, tidemark } from "./measure.js";
import { appears, go, open } from "./page.js";

/** Common words and times without words, which are the slowest to answer. */
const QUERIES = ["strike in March 2005", "new york president", "war before 2010", "since 1990", "police 2016", "election between 2000 and 2016", "zeppelin in 1066"];

const PEER = "TF-IDF, SciPy's average link";

/** @param {string} corpus */
const peer = (corpus) => json(python("peer_events.py", corpus));

/** @param {import("./page.js").Page} page */
const findEvents = (page) => go(page, "events", "h1", "events in ");

/** @type {Record<string, import("./bench.js").Row>} */
export const eventRows = {
  // The peer counts its words within this time. We counted ours on opening, and read the texts again for names and dates.
  events: {
    peerName: PEER,
    async browser(page, corpus) {
      await open(page, corpus);
      return { seconds: await seconds(() => findEvents(page)) };
    },
    commandLine: async (corpus) => ({ seconds: (await seconds(() => tidemark("events", corpus))) - (await seconds(() => tidemark("inspect", corpus))) }),
    peer: async (corpus) => ({ seconds: (await peer(corpus)).cluster_s }),
  },
  "file-to-events": {
    peerName: `pandas, ${PEER}`,
    browser: async (page, corpus) => ({ seconds: await seconds(() => open(page, corpus).then(() => findEvents(page))) }),
    commandLine: async (corpus) => ({ seconds: await seconds(() => tidemark("events", corpus)) }),
    peer: async (corpus) => ({ seconds: (await peer(corpus)).whole_s }),
  },
  // The slowest query, once the first has built the index and extracted the times.
  search: {
    async browser(page, corpus) {
      await open(page, corpus);
      await go(page, "search");
      await page.getByLabel("Words and a time").fill("news in 2010");
      await appears(page, "h1", "found");
      const times = [];
      for (const query of QUERIES) times.push(await page.evaluate(answer, query));
      return { seconds: Math.max(...times) / 1000 };
    },
    commandLine: async (corpus) => ({ seconds: await seconds(() => tidemark("search", corpus, QUERIES[0])) }),
  },
};

/** Runs in the page. @param {string} query @returns {Promise<number>} */
function answer(query) {
  const [field, results] = [document.querySelector("input"), document.querySelector(".results")];
  if (!field || !results) throw new Error("The Search screen is not open.");
  return new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => results.hasAttribute("inert") || resolve(performance.now() - start)).observe(results, { attributes: true });
    field.value = query;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
