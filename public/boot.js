// Starts the page. It is a file of its own because the Content-Security-Policy allows no inline script.
import init from "./app.js";

init().catch((/** @type {unknown} */ error) => {
  const notice = document.getElementById("starting");
  if (notice) {
    notice.textContent = `Tidemark could not start. It needs a current browser with WebAssembly. (${String(error)})`;
  }
});
