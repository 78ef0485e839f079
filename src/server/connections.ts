import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";
import { SECOND } from "../common/clock.ts";
import { getOrCreate } from "../common/get-or-create.ts";
import { networkOf } from "./client.ts";

const MAX_CONNECTIONS = 20_000;
const MAX_CONNECTIONS_OF_ADDRESS = 5000;
/** A stopping server waits this long for a client to finish sending or reading. */
const TRANSFER_GRACE = 5 * SECOND;

interface Connection {
  socket: Socket;
  /** This is the reply to the connection's latest request, until it has been sent. */
  response: ServerResponse | null;
  /** Holds all connections from the same address, the longest unused first. */
  sameAddress: Set<Connection>;
}

/** Closing a connection in this state could leave a committed change unanswered. */
function isAwaitingReply({ response }: Connection): boolean {
  return response !== null && response.req.complete && !response.headersSent;
}

/** Keeps one address from holding every HTTP connection, and idle or stalled ones from holding up a stop. */
export function manageConnections(server: FastifyInstance): void {
  const connections = new Map<Socket, Connection>();
  const byAddress = new Map<string, Set<Connection>>();
  server.server.maxConnections = MAX_CONNECTIONS;

  function forget(socket: Socket): void {
    const connection = connections.get(socket);
    connection?.sameAddress.delete(connection);
    connections.delete(socket);
  }

  // Drop an old connection, since refusing the new one would let a guest lock out the members at the same address.
  function dropOldest(sameAddress: Set<Connection>): void {
    for (const connection of sameAddress) {
      if (isAwaitingReply(connection)) continue;
      forget(connection.socket.destroy());
      return;
    }
  }

  server.server.on("connection", (socket: Socket) => {
    const address = networkOf(socket.remoteAddress);
    const sameAddress = getOrCreate(byAddress, address, () => new Set());
    if (sameAddress.size >= MAX_CONNECTIONS_OF_ADDRESS) dropOldest(sameAddress);
    const connection = { socket, response: null, sameAddress };
    connections.set(socket, connection);
    sameAddress.add(connection);
    socket.once("close", () => {
      forget(socket);
      if (byAddress.get(address)?.size === 0) byAddress.delete(address);
    });
  });
  server.server.on("request", ({ socket }: IncomingMessage, response: ServerResponse) => {
    const connection = connections.get(socket);
    if (!connection) return;
    connection.response = response;
    response.once("finish", () => connection.response === response && (connection.response = null));
    connection.sameAddress.delete(connection);
    connection.sameAddress.add(connection);
  });
  // A WebSocket has its own limits and its own way to close.
  server.server.on("upgrade", ({ socket }: IncomingMessage) => forget(socket));

  let isClosing = false;
  server.addHook("preClose", (done) => {
    isClosing = true;
    for (const { socket, response } of connections.values()) if (response === null) socket.destroy();
    const timer = setInterval(() => {
      for (const connection of connections.values()) if (!isAwaitingReply(connection)) connection.socket.destroy();
    }, TRANSFER_GRACE).unref();
    server.server.once("close", () => clearInterval(timer));
    done();
  });
  server.addHook("onSend", (request, reply, payload, done) => {
    // An event stream has the limits of a WebSocket, and ends with its connection.
    if (request.isEventStream && !isClosing) forget(request.raw.socket);
    // This connection was busy when the server began to stop, and would otherwise stay open.
    if (isClosing) reply.header("connection", "close");
    done(null, payload);
  });
}
