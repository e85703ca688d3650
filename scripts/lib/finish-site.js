// Trunk's last step: joins the style sheets, names the build's folder after its contents, and adds
// what lies beside the page. Trunk does not hash a worker's files, and hosts ignore a query string.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { stateOfTheUnion } from "./state-of-the-union.js";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("This script is run by Trunk.");
const build = join(site, "build");

const foundations = ["tokens.css", "base.css"];
const sheets = new Set([...foundations, ...readdirSync("style").sort()]);
writeFileSync(join(build, "style.css"), [...sheets].map((name) => readFileSync(join("style", name))).join("\n"));
cpSync("site", site, { recursive: true });
writeFileSync(join(site, "examples/state-of-the-union.csv.gz"), gzipSync(stateOfTheUnion()));

const pages = ["index.html", "privacy.html", "app.webmanifest"];
const built = readdirSync(build).sort();
const hash = createHash("sha256");
for (const name of [...built.map((name) => `build/${name}`), ...pages]) hash.update(readFileSync(join(site, name)));
const folder = `build-${hash.digest("hex").slice(0, 12)}`;
renameSync(build, join(site, folder));

/** @param {string} path @param {(text: string) => string} change */
const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, "utf8")));
for (const page of pages) {
  rewrite(join(site, page), (text) => text.replace(/<link data-trunk.*>|<!--.*-->/g, "").replaceAll('"build/', `"${folder}/`));
}
const files = ["./", ...pages.slice(1), ...built.map((name) => `${folder}/${name}`)];
rewrite(join(site, "offline.js"), (text) => text.replace('"BUILD"', `"${folder}"`).replace("FILES = []", `FILES = ${JSON.stringify(files)}`));
