// Trunk's last step: joins the style sheets, and names the build's folder after its contents.
// Trunk does not hash a worker's files, and hosts ignore a query string.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("This script is run by Trunk.");
const build = join(site, "build");

const foundations = ["tokens.css", "base.css"];
const sheets = new Set([...foundations, ...readdirSync("style").sort()]);
writeFileSync(join(build, "style.css"), [...sheets].map((name) => readFileSync(join("style", name))).join("\n"));

const hash = createHash("sha256");
for (const name of readdirSync(build).sort()) hash.update(readFileSync(join(build, name)));
const folder = `build-${hash.digest("hex").slice(0, 12)}`;
renameSync(build, join(site, folder));

const page = join(site, "index.html");
const html = readFileSync(page, "utf8").replace(/<link data-trunk.*>|<!--.*-->/g, "");
writeFileSync(page, html.replaceAll('"build/', `"${folder}/`));
