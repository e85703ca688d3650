// Cross-validation in the site, on the command line and in Python. Reading the file is timed apart.
import { execFileSync } from "node:child_process";

/** @typedef {import("./bench.js").Row} Row */
/** @typedef {import("@playwright/test").Page} Page */

const TITLES = { knn: "KNN", svm: "Linear SVM" };

/** @param {() => unknown} work */
export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** @param {string} program @param {string[]} parts */
export function output(program, ...parts) {
  return execFileSync(program, parts, { encoding: "utf8", maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "ignore"] });
}

/** @param {string[]} parts */
export function tidemark(...parts) {
  return output("target/release/tidemark", ...parts);
}

/** Resolves in the frame in which a text appears: Playwright's own waits poll too slowly to time by.
 * @param {Page} page @param {string} selector @param {string} text */
export async function appears(page, selector, text) {
  await page.waitForFunction(([selector, text]) => document.querySelector(selector)?.textContent?.includes(text), [selector, text], { timeout: 0 });
}

/** @param {Page} page @param {string} corpus */
export async function open(page, corpus) {
  await page.locator("#choose-files").setInputFiles(corpus);
  await appears(page, ".tallies", "documents");
}

/** @param {string} corpus @param {string} method @param {string[]} flags @returns {Record<string, number>} */
function peer(corpus, method, ...flags) {
  return JSON.parse(output(process.env.PYTHON ?? "python3", "benches/peer_classify.py", corpus, method, ...flags));
}

/** @param {"knn" | "svm"} method @param {string | undefined} k @param {string} peerMethod @param {string} peerName @returns {Row} */
function crossValidation(method, k, peerMethod, peerName) {
  return {
    peerName,
    async browser(page, corpus) {
      await open(page, corpus);
      await page.getByRole("navigation").getByText("Evaluate").click();
      await page.getByText("Settings").click();
      for (const box of await page.locator(".check").all()) {
        if ((await box.textContent()) !== TITLES[method]) await box.getByRole("checkbox").uncheck();
      }
      if (k) await page.getByLabel("Neighbours").selectOption(k);
      // A new seed discards what has run so far, busy workers included, so the time is of a whole run.
      const seed = page.getByLabel("Seed");
      await seed.fill("2");
      const time = await seconds(async () => {
        await seed.blur();
        await appears(page, ".results:not([inert]) .lede", "Tested on");
      });
      return { seconds: time, quality: Number(await page.locator(".overview td.number").first().textContent()) };
    },
    async commandLine(corpus) {
      let json = "";
      const reading = await seconds(() => tidemark("inspect", corpus));
      const whole = await seconds(() => (json = tidemark("evaluate", corpus, "--method", method, "--seed", "2", "--json", ...(k ? ["-k", k] : []))));
      return { seconds: whole - reading, quality: JSON.parse(json).methods[0].macro_f1 };
    },
    async peer(corpus) {
      const figures = peer(corpus, peerMethod);
      return { seconds: figures.evaluate_s, quality: figures.macro_f1 };
    },
  };
}

/** @type {Record<string, Row>} */
export const classificationRows = {
  knn: crossValidation("knn", "30", "knn-topn", "sparse_dot_topn"),
  "knn-sweep": crossValidation("knn", undefined, "knn-topn", "sparse_dot_topn, k = 30 only"),
  svm: crossValidation("svm", undefined, "svm", "LIBLINEAR"),
  read: {
    peerName: "pandas, CountVectorizer",
    browser: async (page, corpus) => ({ seconds: await seconds(() => open(page, corpus)) }),
    commandLine: async (corpus) => ({ seconds: await seconds(() => tidemark("inspect", corpus)) }),
    peer: async (corpus) => ({ seconds: peer(corpus, "knn-topn", "--run-folds", "1").load_s }),
  },
};
