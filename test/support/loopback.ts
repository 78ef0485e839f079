import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { afterAll } from "vitest";

/** Serves on a free port until the file's tests are over, and returns the address. */
export async function serveOnLoopback(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
