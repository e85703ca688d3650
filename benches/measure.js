// Clocks, programs and memory.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";

const SAMPLE_MILLISECONDS = 100;

/** @param {() => unknown} work */
export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Times each in turn. A step that must get ready starts its clock anew.
 * @param {Record<string, (startClock: () => void) => unknown>} steps @returns {Promise<import("./bench.js").Run>} */
export async function stepwise(steps) {
  /** @type {Record<string, number>} */
  const times = {};
  for (const [name, step] of Object.entries(steps)) {
    let start = performance.now();
    await step(() => (start = performance.now()));
    times[name] = (performance.now() - start) / 1000;
    console.error(`${name}: ${times[name].toFixed(2)} s`);
  }
  return { seconds: Object.values(times).reduce((sum, time) => sum + time), steps: times };
}

/** @param {string} program @param {string[]} parts */
async function output(program, parts) {
  return (await promisify(execFile)(program, parts, { encoding: "buffer", maxBuffer: 1 << 30 })).stdout;
}

/** @param {string[]} parts */
export function tidemark(...parts) {
  return output("target/release/tidemark", parts);
}

/** @param {string} script @param {string[]} parts */
export function python(script, ...parts) {
  return output(process.env.PYTHON ?? "python3", [`benches/${script}`, ...parts]);
}

/** @param {Promise<Buffer>} printed */
export async function json(printed) {
  return JSON.parse(String(await printed));
}

/** Empty where there is no `/proc`. */
function processIds() {
  return (existsSync("/proc") ? readdirSync("/proc") : []).filter(Number);
}

/** Each with its parent and its resident kilobytes. @param {string[]} ids */
function processes(ids) {
  return ids.flatMap((id) => {
    try {
      const status = readFileSync(`/proc/${id}/status`, "utf8");
      const field = (/** @type {string} */ name) => Number(status.match(`\n${name}:\\s*(\\d+)`)?.[1] ?? 0);
      return { id: Number(id), parent: field("PPid"), own: field("RssAnon") + field("RssShmem"), files: field("RssFile") };
    } catch {
      // It has just ended.
      return [];
    }
  });
}

/** Adds the peak memory of all the processes that the work starts. The code that they share counts once.
 * @template {object} T @param {() => Promise<T>} work */
export async function withPeakMemory(work) {
  const earlier = new Set(processIds());
  let peak = 0;
  const timer = setInterval(() => {
    const family = new Set([process.pid]);
    const started = processes(processIds().filter((id) => !earlier.has(id))).filter(({ id, parent }) => family.has(parent) && family.add(id));
    peak = Math.max(peak, started.reduce((sum, { own }) => sum + own, 0) + Math.max(0, ...started.map(({ files }) => files)));
  }, SAMPLE_MILLISECONDS);
  const outcome = await work().finally(() => clearInterval(timer));
  return { ...outcome, megabytes: peak ? Math.round((peak * 1024) / 1e6) : undefined };
}
