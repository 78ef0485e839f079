import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";
import { SECOND } from "../common/clock.ts";
import { getOrCreate } from "../common/get-or-create.ts";
import { networkOf } from "./client.ts";

const MAX_CONNECTIONS = 20_000;
const MAX_CONNECTIONS_OF_ADDRESS = 5000;
/** How long a stopping server waits for a client to finish sending or reading. */
const TRANSFER_GRACE = 5 * SECOND;

interface Connection {
  socket: Socket;
  /** The reply to its latest request, until that has been sent. */
  response: ServerResponse | null;
  /** All connections from its address, the longest unused first. */
  neighbours: Set<Connection>;
}

/** Only then could closing it leave a change unanswered. */
function isBeingWorkedOn({ response }: Connection): boolean {
  return response !== null && response.req.complete && !response.headersSent;
}

/** Keeps one address from holding every HTTP connection, and idle or stalled ones from holding up a stop. */
export function manageConnections(server: FastifyInstance): void {
  const connections = new Map<Socket, Connection>();
  const byAddress = new Map<string, Set<Connection>>();
  server.server.maxConnections = MAX_CONNECTIONS;

  function forget(socket: Socket): void {
    const connection = connections.get(socket);
    connection?.neighbours.delete(connection);
    connections.delete(socket);
  }

  // An old one makes way, since refusing the new one would let a guest shut out the members behind the same address.
  function dropOldest(neighbours: Set<Connection>): void {
    for (const connection of neighbours) {
      if (isBeingWorkedOn(connection)) continue;
      forget(connection.socket.destroy());
      return;
    }
  }

  server.server.on("connection", (socket: Socket) => {
    const address = networkOf(socket.remoteAddress);
    const neighbours = getOrCreate(byAddress, address, () => new Set());
    if (neighbours.size >= MAX_CONNECTIONS_OF_ADDRESS) dropOldest(neighbours);
    const connection = { socket, response: null, neighbours };
    connections.set(socket, connection);
    neighbours.add(connection);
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
    connection.neighbours.delete(connection);
    connection.neighbours.add(connection);
  });
  // A WebSocket has limits and a way to close of its own.
  server.server.on("upgrade", ({ socket }: IncomingMessage) => forget(socket));

  let isClosing = false;
  server.addHook("preClose", (done) => {
    isClosing = true;
    for (const { socket, response } of connections.values()) if (response === null) socket.destroy();
    const timer = setInterval(() => {
      for (const connection of connections.values()) if (!isBeingWorkedOn(connection)) connection.socket.destroy();
    }, TRANSFER_GRACE).unref();
    server.server.once("close", () => clearInterval(timer));
    done();
  });
  server.addHook("onSend", (_request, reply, payload, done) => {
    // This one was busy when closing began, and would idle afterwards.
    if (isClosing) reply.header("connection", "close");
    done(null, payload);
  });
}
