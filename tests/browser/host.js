// A static host of our own, over a copy of the site, which a test can change and take off the network.
import { once } from "node:events";
import { cpSync } from "node:fs";
import express from "express";

export async function startHost(folder) {
  const host = { requests: [], isUp: true };
  if (folder) cpSync("dist", folder, { recursive: true });
  const app = express().use((request, _, next) => {
    if (!host.isUp) return request.socket.destroy();
    host.requests.push(request);
    next();
  });
  if (folder) app.use("/lab/tidemark", express.static(folder, { setHeaders: (response) => response.set("Cache-Control", "no-store") }));
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(host, { folder, stop, url: `http://127.0.0.1:${server.address().port}/lab/tidemark/` });
}
