// Cross-validation in the site, on the command line and in Python. Reading the file is timed apart.
import { json, python, seconds, tidemark } from "./measure.js";
import { evaluated, open, planEvaluation } from "./page.js";

/** @typedef {import("./bench.js").Row} Row */

const KNN = { knn: "KNN" };
export const SVM = { svm: "Linear SVM" };
export const PAPERS_SIX = {
  ...KNN,
  "knn-documents": "KNN, factor in documents",
  "knn-scores": "KNN, factor in scores",
  rocchio: "Rocchio",
  "rocchio-documents": "Rocchio, factor in documents",
  "rocchio-scores": "Rocchio, factor in scores",
};

/** @param {Record<string, string>} methods */
export function methodFlags(methods) {
  return Object.keys(methods).flatMap((method) => ["--method", method]);
}

/** The quality is that of the first method.
 * @param {Record<string, string>} methods @param {string | undefined} k @param {string} peerMethod @param {string} peerName @returns {Row} */
function crossValidation(methods, k, peerMethod, peerName) {
  const [[first, title]] = Object.entries(methods);
  return {
    peerName,
    async browser(page, corpus) {
      await open(page, corpus);
      const start = await planEvaluation(page, Object.values(methods), k);
      const time = await seconds(() => start().then(() => evaluated(page)));
      const row = page.locator(".overview tr", { has: page.getByText(title, { exact: true }) });
      return { seconds: time, quality: Number(await row.locator("td.number").first().textContent()) };
    },
    async commandLine(corpus) {
      const reading = await seconds(() => tidemark("inspect", corpus));
      const report = json(tidemark("evaluate", corpus, ...methodFlags(methods), "--seed", "2", "--json", ...(k ? ["-k", k] : [])));
      const whole = await seconds(() => report);
      /** @type {{ method: string, macro_f1: number }[]} */
      const scores = (await report).methods;
      return { seconds: whole - reading, quality: scores.find(({ method }) => method === first)?.macro_f1 };
    },
    async peer(corpus) {
      const figures = await json(python("peer_classify.py", corpus, peerMethod));
      return { seconds: figures.evaluate_s, quality: figures.macro_f1 };
    },
  };
}

/** @type {Record<string, Row>} */
export const classificationRows = {
  read: {
    peerName: "pandas, CountVectorizer",
    browser: async (page, corpus) => ({ seconds: await open(page, corpus) }),
    commandLine: async (corpus) => ({ seconds: await seconds(() => tidemark("inspect", corpus)) }),
    peer: async (corpus) => ({ seconds: (await json(python("peer_classify.py", corpus, "read"))).load_s }),
  },
  knn: crossValidation(KNN, "30", "knn-topn", "sparse_dot_topn"),
  "knn-sklearn": crossValidation(KNN, "30", "knn-sklearn", "KNeighborsClassifier"),
  six: crossValidation(PAPERS_SIX, undefined, "knn-topn", "sparse_dot_topn, one KNN"),
  svm: crossValidation(SVM, undefined, "svm", "LIBLINEAR"),
};
