// Serves dist/ on loopback as a static host would: compressed, and with no special headers.
// Usage: node scripts/lib/serve.js PORT [SUB_PATH]
import compression from "compression";
import express from "express";

const [port = "8080", path = "/"] = process.argv.slice(2);
express()
  .use(compression())
  .use(path, express.static("dist"))
  .listen(Number(port), "127.0.0.1", (error) => {
    if (error) {
      console.error(`error: port ${port} cannot be used (${error.message}). Give another, as in: scripts/run 8090`);
      process.exit(1);
    }
    console.log(`Tidemark is at http://127.0.0.1:${port}${path}`);
  });
