// Runs each row in the site, on the command line and in its peer, in turn, and prints the medians.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { classificationRows } from "./classification.js";
import { eventRows } from "./events.js";
import { extractionRows } from "./extraction.js";
import { importerRows } from "./importers.js";
import { jobRows } from "./jobs.js";
import { python, withPeakMemory } from "./measure.js";

/** @typedef {{ seconds: number, quality?: number, steps?: Record<string, number>, megabytes?: number, longestTask?: number }} Run */
/** @typedef {(page: import("@playwright/test").Page, corpus: string) => Promise<Run>} InPage */
/**
 * @typedef {object} Row
 * @property {string} [peerName]
 * @property {boolean} [oneCore]
 * @property {(corpus: string) => Promise<string>} [prepare] Gives the file that takes the corpus's place.
 * @property {InPage} browser
 * @property {(corpus: string) => Promise<Run>} [commandLine]
 * @property {(corpus: string) => Promise<Run>} [peer]
 * @property {InPage} [peerInBrowser]
 */

const ROWS = { ...classificationRows, ...extractionRows, ...eventRows, ...jobRows, ...importerRows };
const PORT = "8472";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    row: { type: "string", multiple: true },
    repeats: { type: "string", default: "3" },
    every: { type: "string" },
    json: { type: "string" },
    "no-command-line": { type: "boolean" },
  },
});
const known = process.env.TIDEMARK_CORPORA && `${process.env.TIDEMARK_CORPORA}/classify/cve.csv.gz`;
const given = positionals[0] ?? known;
const rows = values.row ?? ["read", "knn", "six", "svm", "extract"];
if (!given || !rows.every((row) => row in ROWS)) {
  console.error("Usage: scripts/bench CORPUS.csv[.gz] [--row NAME]... [--repeats N] [--every N] [--json FILE] [--no-command-line]");
  console.error(`The corpus has the columns id, date, label and text. The rows are ${Object.keys(ROWS).join(", ")}.`);
  process.exit(2);
}
const usersPath = (/** @type {string} */ path) => resolve(process.env.CALLED_FROM ?? ".", path);
const corpus = values.every ? "target/bench/part.csv" : usersPath(given);
mkdirSync("target/bench", { recursive: true });
if (values.every) await python("derive.py", usersPath(given), corpus, "--every", values.every);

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

/** @param {InPage} work @param {string} file */
async function inNewBrowser(work, file) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(`http://127.0.0.1:${PORT}/`);
  // As long as it takes a person to find a file, by when the engine has loaded and rehearsed.
  await page.waitForTimeout(4000);
  /** @type {{ duration: number, screen: string }[]} */
  const longTasks = [];
  await page.exposeFunction("noteLongTask", (/** @type {number} */ duration, /** @type {string} */ screen) => longTasks.push({ duration, screen }));
  await page.evaluate(`new PerformanceObserver((list) => list.getEntries().forEach((task) => noteLongTask(task.duration, location.hash))).observe({ type: "longtask" })`);
  const run = await work(page, file);
  await browser.close();
  for (const { duration, screen } of longTasks) console.error(`A task of ${duration} ms on ${screen}`);
  return { ...run, longestTask: Math.max(0, ...longTasks.map(({ duration }) => duration)) };
}

/** @param {Row} row */
async function measure({ browser, commandLine, peer, peerInBrowser, ...row }) {
  const file = (await row.prepare?.(corpus)) ?? corpus;
  const sides = [
    () => inNewBrowser(browser, file),
    values["no-command-line"] || !commandLine ? undefined : () => commandLine(file),
    peerInBrowser ? () => inNewBrowser(peerInBrowser, file) : peer && (() => peer(file)),
  ];
  /** @type {Run[][]} */
  const runs = sides.map(() => []);
  const allCores = row.oneCore ? affinity() : undefined;
  if (allCores) affinity(String(parseInt(allCores)));
  const cores = availableParallelism();
  for (let repeat = 0; repeat < Number(values.repeats); repeat++) {
    for (const [place, side] of sides.entries()) if (side) runs[place].push(await withPeakMemory(side));
  }
  if (allCores) affinity(allCores);
  const [site, onCommandLine, ofPeer] = runs.map(median);
  return { cores, site, commandLine: onCommandLine, peer: ofPeer && { name: row.peerName, ...ofPeer }, ratio: ofPeer && ofPeer.seconds / site.seconds };
}

/** @param {Record<string, number | string | undefined>} cells */
function shown(cells) {
  const filled = Object.entries(cells).filter(([, value]) => value);
  return Object.fromEntries(filled.map(([name, value]) => [name, typeof value === "number" ? Number(value.toFixed(2)) : value]));
}

/** @type {Record<string, object>[]} */
const [table, figures] = [{}, {}];
for (const name of rows) {
  const { cores, site, commandLine, peer, ratio } = (figures[name] = await measure(ROWS[name]));
  table[name] = shown({
    cores,
    "site s": site.seconds,
    "site MB": site.megabytes,
    "longest task ms": site.longestTask,
    "command s": commandLine?.seconds,
    "command MB": commandLine?.megabytes,
    peer: peer?.name,
    "peer s": peer?.seconds,
    "peer MB": peer?.megabytes,
    "site is faster by": ratio,
    "our F1": site.quality,
    "peer's F1": peer?.quality,
  });
  for (const [step, seconds] of Object.entries(site.steps ?? {})) {
    table[`${name}: ${step}`] = shown({ "site s": seconds, "command s": commandLine?.steps?.[step] });
  }
}
const processor = cpus()[0].model;
console.log(`${processor}, medians of ${values.repeats}`);
console.table(table);
if (values.json) writeFileSync(usersPath(values.json), JSON.stringify({ processor, corpus: given, repeats: Number(values.repeats), rows: figures }, null, 2));
server.kill();
