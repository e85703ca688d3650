// Starts the engine in a worker. A worker whose first message is a compiled module belongs to the
// pool; the other one is the project's owner.
import init, { receive_call, receive_order } from "./worker.js";

/** @type {Promise<(message: unknown) => unknown> | undefined} */
let ready;

async function loadParser() {
  const parser = await import("./parser.js");
  await parser.default();
  return parser;
}

self.addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    ready = init({ module_or_path: data }).then(() => (message) => receive_order(message, loadParser));
    return;
  }
  ready ??= init().then(() => (message) => receive_call(message, import.meta.url));
  ready.then((receive) => receive(data)).catch(reportError);
});
