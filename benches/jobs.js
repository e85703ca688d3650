// Whole jobs in one tab, step by step, on the corpus with its last 10,000 labels removed.
import { copyFileSync, writeFileSync } from "node:fs";
import { methodFlags, PAPERS_SIX, SVM } from "./classification.js";
import { json, python, stepwise, tidemark } from "./measure.js";
import { appears, download, evaluated, go, open, planEvaluation, restart } from "./page.js";

const [PARTLY_LABELLED, PROJECT] = ["target/bench/partly-labelled.csv", "target/bench/saved.tidemark"];
const SEVEN = { ...PAPERS_SIX, ...SVM };

/** @param {string} corpus */
async function prepare(corpus) {
  await python("derive.py", corpus, PARTLY_LABELLED, "--unlabel", "10000");
  return PARTLY_LABELLED;
}

/** @param {import("./page.js").Page} page */
const labelled = (page) => appears(page, ".results:not([inert]) h1", "Labelled");

/** @type {Record<string, import("./bench.js").Row>} */
export const jobRows = {
  // The paper's experiment, and then the labelling that it is for.
  study: {
    prepare,
    browser: (page, corpus) => stepwise({
      read: () => open(page, corpus),
      factor: () => go(page, "drift", "#factor"),
      "first estimate": async (startClock) => {
        const start = await planEvaluation(page, Object.values(SEVEN));
        startClock();
        await start().then(() => appears(page, ".results:not([inert]) .overview", "KNN"));
      },
      "rest of the 10 folds": () => evaluated(page),
      auto: () => go(page, "label").then(() => labelled(page)),
    }),
    commandLine: (corpus) => stepwise({
      read: () => tidemark("inspect", corpus),
      factor: () => tidemark("factor", corpus),
      "rest of the 10 folds": () => tidemark("evaluate", corpus, ...methodFlags(SEVEN)),
      auto: () => tidemark("label", "--train", corpus),
    }),
  },
  // For a corpus on which the peer's 10 folds would take hours. Only the last stage of labelling is
  // timed: like the peer, it weighs and indexes the training documents and searches for the 10,000.
  "knn-sample": {
    prepare,
    peerName: "sparse_dot_topn",
    async browser(page, corpus) {
      await open(page, corpus);
      await go(page, "label", "summary", "Settings");
      await page.getByText("Settings").click();
      await page.getByLabel("Classifier").selectOption("KNN");
      await page.getByLabel("Neighbours").selectOption("30");
      await (await restart(page))();
      const start = await appears(page, ".progress", "Labelling");
      return { seconds: ((await labelled(page)) - start) / 1000 };
    },
    peer: async (corpus) => ({ seconds: (await json(python("peer_classify.py", corpus, "knn-topn", "--unlabelled"))).evaluate_s }),
  },
  // Every other screen. A command's time includes reading the file.
  features: {
    prepare,
    browser: (page, corpus) => stepwise({
      read: () => open(page, corpus),
      dates: () => go(page, "dates", ".entities"),
      "export of dates": () => download(page, "CSV"),
      factor: () => go(page, "drift", "#factor"),
      "drift views": () => appears(page, "#ageing"),
      async rocchio(startClock) {
        const start = await planEvaluation(page, ["Rocchio"]);
        startClock();
        await start().then(() => evaluated(page));
      },
      svm: () => page.getByLabel(SVM.svm).check().then(() => appears(page, ".results:not([inert]) .overview", SVM.svm)).then(() => evaluated(page)),
      auto: () => go(page, "label").then(() => labelled(page)),
      async explanation() {
        await page.getByRole("button", { name: "Review this" }).first().click();
        await page.getByText("Why this label").click();
        await appears(page, ".why", "rather than");
      },
      "export of labels": () => download(page, "Download the labelled rows"),
      events: () => go(page, "events", "h1", "events in "),
      search: () => go(page, "search").then(() => page.getByLabel("Words and a time").fill("news in 2010")).then(() => appears(page, "h1", "found")),
      report: () => go(page, "project").then(() => download(page, "Download a report")),
      save: async () => copyFileSync(await download(page, "Download the project file"), PROJECT),
      open: () => go(page, "", "#choose-files").then(() => open(page, PROJECT)),
    }),
    commandLine: (corpus) => stepwise({
      read: () => tidemark("inspect", corpus),
      "export of dates": () => tidemark("extract", corpus, "--format", "csv"),
      factor: () => tidemark("factor", corpus),
      "drift views": () => tidemark("drift", corpus),
      rocchio: () => tidemark("evaluate", corpus, "--method", "rocchio"),
      svm: () => tidemark("evaluate", corpus, "--method", "svm"),
      auto: () => tidemark("label", "--train", corpus),
      events: () => tidemark("events", corpus),
      search: () => tidemark("search", corpus, "news in 2010"),
      save: async () => writeFileSync(PROJECT, await tidemark("save", corpus)),
      open: () => tidemark("inspect", PROJECT),
    }),
  },
};
