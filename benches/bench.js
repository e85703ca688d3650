// Runs each row in the site, on the command line and in its peer, in turn, and prints the medians.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { classificationRows } from "./classification.js";
import { eventRows } from "./events.js";
import { extractionRows } from "./extraction.js";

/** @typedef {{ seconds: number, quality?: number }} Run */
/**
 * @typedef {object} Row
 * @property {string} [peerName]
 * @property {boolean} [oneCore]
 * @property {(page: import("@playwright/test").Page, corpus: string) => Promise<Run>} browser
 * @property {(corpus: string) => Promise<Run>} commandLine
 * @property {(corpus: string, page: import("@playwright/test").Page) => Promise<Run>} [peer]
 */

const ROWS = { ...classificationRows, ...extractionRows, ...eventRows };
const PORT = "8472";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { row: { type: "string", multiple: true }, repeats: { type: "string", default: "3" } },
});
const known = process.env.TIDEMARK_CORPORA && `${process.env.TIDEMARK_CORPORA}/classify/cve.csv.gz`;
const given = positionals[0] ?? known;
const rows = values.row ?? Object.keys(ROWS);
if (!given || !rows.every((row) => row in ROWS)) {
  console.error(`Usage: scripts/bench CORPUS.csv[.gz] [--row ${Object.keys(ROWS).join("|")}]... [--repeats N]`);
  console.error("The corpus has the columns id, date, label and text.");
  process.exit(2);
}
const corpus = resolve(process.env.CALLED_FROM ?? ".", given);

/** @param {Run[]} runs */
function median(runs) {
  return runs.toSorted((one, other) => one.seconds - other.seconds)[runs.length >> 1];
}

const server = spawn("node", ["scripts/lib/serve.js", PORT], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
await once(server.stdout, "data");

/** Every process started from now on keeps to these cores. @param {string} [cores] */
function affinity(cores) {
  return execFileSync("taskset", ["-cp", ...(cores ? [cores] : []), String(process.pid)], { encoding: "utf8" }).trim().split(" ").at(-1) ?? "";
}

/** @param {(page: import("@playwright/test").Page) => Promise<Run>} work */
async function inNewPage(work) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${PORT}/`);
  // As long as it takes a person to find a file, by when the engine has loaded and rehearsed.
  await page.waitForTimeout(4000);
  const run = await work(page);
  await browser.close();
  return run;
}

/** @type {Record<string, object>} */
const table = {};
for (const name of rows) {
  const row = ROWS[name];
  /** @type {Run[][]} */
  const runs = [[], [], []];
  const allCores = row.oneCore ? affinity() : undefined;
  if (allCores) affinity(String(parseInt(allCores)));
  const cores = availableParallelism();
  for (let repeat = 0; repeat < Number(values.repeats); repeat++) {
    runs[0].push(await inNewPage((page) => row.browser(page, corpus)));
    runs[1].push(await row.commandLine(corpus));
    const { peer } = row;
    if (peer) runs[2].push(await inNewPage((page) => peer(corpus, page)));
  }
  if (allCores) affinity(allCores);
  const [site, commandLine, peer] = runs.map(median);
  const round = (/** @type {number | undefined} */ value) => value && Number(value.toFixed(2));
  table[name] = {
    cores,
    "site s": round(site.seconds),
    "command line s": round(commandLine.seconds),
    ...(peer && { peer: row.peerName, "peer s": round(peer.seconds), "site is faster by": round(peer.seconds / site.seconds) }),
    ...(site.quality && { "our F1": round(site.quality), "peer's F1": round(peer.quality) }),
  };
}
console.log(`${cpus()[0].model}, medians of ${values.repeats}`);
console.table(table);
server.kill();
