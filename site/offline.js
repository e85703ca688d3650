// The service worker. No policy binds it, so it stays small and only ever handles the site's own files.
// scripts/lib/finish-site.js fills in the build's folder and files.
const BUILD = "BUILD";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const prefix = `tidemark ${site} `;
const opened = () => caches.open(prefix + BUILD);

async function keepEverything() {
  const cache = await opened();
  /** @param {string} file */
  const keep = async (file) => {
    if (await cache.match(file)) return;
    const response = await fetch(file, { cache: file.startsWith(BUILD) ? "default" : "no-cache" });
    // The host may have moved on to another build, whose pages must not be kept with our files.
    const isOurs = response.ok && (!/^\.\/$|\.html$/.test(file) || (await response.clone().text()).includes(BUILD));
    if (!isOurs) throw new Error(`${file} is not of this build.`);
    // A page cannot be opened from a response that was redirected, as hosts do to drop ".html".
    await cache.put(file, new Response(response.body, response));
  };
  await Promise.all([...FILES, "examples/manifest.json"].map(keep));
  /** @type {{ file?: string }[]} */
  const examples = await (await cache.match("examples/manifest.json"))?.json().catch(() => []);
  // A host's mistake in an example does not take the app offline.
  await Promise.allSettled(examples.map(({ file }) => file && !file.includes(":") && keep(`examples/${file}`)));
}

/** Examples can change with no new build, so the host is asked first. @param {Request} request */
async function example(request) {
  const cache = await opened();
  const response = await fetch(request, { cache: "no-cache" }).catch(() => undefined);
  if (response?.ok) cache.put(request, response.clone()).catch(() => undefined);
  return response ?? (await cache.match(request)) ?? Response.error();
}

// The first one takes over at once, so that it serves the page's workers too. An update is complete
// before it is installed, and then waits for the last tab of the old build to close.
worker.addEventListener("install", (event) => worker.registration.active && event.waitUntil(keepEverything()));

worker.addEventListener("activate", (event) => {
  const isStale = (/** @type {string} */ name) => name.startsWith(prefix) && name !== prefix + BUILD;
  const sweep = caches.keys().then((names) => Promise.all(names.filter(isStale).map((name) => caches.delete(name))));
  event.waitUntil(Promise.all([sweep, worker.clients.claim()]));
});

worker.addEventListener("message", (event) => {
  event.waitUntil(keepEverything().then(() => event.source?.postMessage(BUILD), () => undefined));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const file = request.url.split(/[?#]/)[0].slice(site.length).replace(/^(index\.html)?$/, "./");
  if (request.method !== "GET" || !request.url.startsWith(site)) return;
  if (file.startsWith("examples/")) event.respondWith(example(request));
  else if (FILES.includes(file)) event.respondWith(opened().then(async (cache) => (await cache.match(file)) ?? fetch(request)));
});
