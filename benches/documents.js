import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";

/** From CSV or JSON Lines. @param {string} corpus @returns {Record<string, string>[]} */
export function documentsOf(corpus) {
  const bytes = readFileSync(corpus);
  const text = (corpus.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  return text.startsWith("{") ? text.trim().split("\n").map((line) => JSON.parse(line)) : parse(text, { columns: true });
}
