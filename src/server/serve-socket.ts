import type { WebSocket } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import { CloseCode, type Server } from "graphql-ws";
import { SECOND } from "../common/clock.ts";
import { reporterOf } from "./client.ts";

const MAX_UNREAD_BYTES = 4 * 1024 * 1024;
const PING_INTERVAL = 12 * SECOND;

/** Joins a socket to the protocol. The adapter that comes with graphql-ws prints a stack for every client that vanishes. */
export function serveSocket(
  protocol: Server<{ request: FastifyRequest }>,
  socket: WebSocket,
  request: FastifyRequest,
): void {
  function fail(error: unknown): void {
    reporterOf(request).logBug(error);
    socket.close(CloseCode.InternalServerError, "Internal server error");
  }

  const closed = protocol.opened(
    {
      protocol: socket.protocol,
      // Waiting for the write is what paces a subscription to its reader. One that fails closes the socket.
      send: (message) => new Promise((resolve) => socket.send(message, () => resolve())),
      close: (code, reason) => socket.close(code, reason),
      onMessage: (handle) =>
        void socket.on("message", (data: Buffer) => {
          // Each new message earns a reply, read or not.
          if (socket.bufferedAmount > MAX_UNREAD_BYTES) socket.terminate();
          else handle(data.toString()).catch(fail);
        }),
    },
    { request },
  );

  let hasAnswered = true;
  const timer = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, PING_INTERVAL);
  socket.on("pong", () => (hasAnswered = true));
  socket.once("close", (code, reason) => {
    clearInterval(timer);
    closed(code, reason.toString()).catch(fail);
  });
}
