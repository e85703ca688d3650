// Registers the service worker, and says in the footer when the site will work with no network.

/** A slow or stuck registration must not hold up the page. */
const PATIENCE = 4000;

/** Missing on plain HTTP, and where the browser forbids storage. @type {ServiceWorkerContainer | undefined} */
const container = navigator.serviceWorker;
const registered = container?.register("offline.js").catch(() => undefined);

/**
 * Whether the service worker serves this page. Workers inherit that only when they start, so the
 * app waits for the answer.
 * @type {Promise<boolean>}
 */
export const controlled = new Promise((resolve) => {
  if (!container || container.controller) return resolve(Boolean(container));
  container.addEventListener("controllerchange", () => resolve(true));
  void registered?.then((registration) => registration?.installing ?? resolve(false));
  setTimeout(() => resolve(false), PATIENCE);
});

/** @param {string} id */
function reveal(id) {
  document.getElementById(id)?.removeAttribute("hidden");
}

export async function keepForOffline() {
  const registration = await registered;
  if (!container || !registration) return;
  const announce = () => registration.waiting && container.controller && reveal("update");
  const watch = () => registration.installing?.addEventListener("statechange", announce);
  registration.addEventListener("updatefound", watch);
  watch();
  announce();

  const isControlled = await controlled;
  container.onmessage = ({ data: build }) => isControlled && import.meta.url.includes(build) && reveal("offline");
  const ask = async () => (await container.ready).active?.postMessage("keep everything");
  addEventListener("online", ask);
  // The engine comes first.
  setTimeout(ask, 2000);
}
