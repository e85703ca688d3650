// Starts the page. It is a file of its own because the Content-Security-Policy allows no inline script.
import init from "./app.js";
import { controlled, keepForOffline } from "./connection.js";

/** @param {string} text */
function say(text) {
  const notice = document.querySelector("#starting > p");
  if (notice) notice.textContent = text;
}

// The first screen is plain HTML. What is done on it before the app has loaded waits in the address
// and in the file picker, where the app looks.
const early = new AbortController();
const { signal } = early;
const picker = document.querySelector("input");
const acknowledge = () => document.body.classList.add("awaited");
document.querySelector("#open-example")?.addEventListener("click", () => (location.hash = "#/drift?example=town"), { signal });
for (const name of ["hashchange", "change"]) addEventListener(name, acknowledge, { signal });
addEventListener("dragover", (event) => event.preventDefault(), { signal });
addEventListener("drop", (event) => {
  event.preventDefault();
  if (picker && event.dataTransfer) picker.files = event.dataTransfer.files;
  acknowledge();
}, { signal });

document.body.classList.add("scripted");
if (location.hash.includes("?")) acknowledge();
say("Tidemark is starting…");
try {
  const [wasm] = await Promise.all([fetch(new URL("app_bg.wasm", import.meta.url)), controlled]);
  await init({ module_or_path: wasm });
  early.abort();
  void keepForOffline();
} catch (error) {
  document.body.classList.replace("scripted", "failed");
  say(`Tidemark could not start. Reload the page; if that fails, use a browser from 2024 or later, with WebAssembly allowed. (${String(error)})`);
}
