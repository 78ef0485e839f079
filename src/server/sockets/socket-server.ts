import type { WebSocket } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import type { Operations } from "../../api/operation/operations.ts";
import { createProtocol } from "./protocol.ts";
import { GOING_AWAY, SocketConnection, TRY_AGAIN_LATER } from "./socket-connection.ts";
import { SocketLimits } from "./socket-limits.ts";

const MAX_SOCKETS = 10_000;

export interface SocketServer {
  accept: (socket: WebSocket, request: FastifyRequest) => void;
  /** Closes each socket as soon as its running queries and mutations have been answered. */
  stop(): void;
}

export function createSocketServer(operations: Operations, corsOrigins: string[]): SocketServer {
  const limits = new SocketLimits(operations);
  const protocol = createProtocol(operations, limits, corsOrigins);
  const connections = new Set<SocketConnection>();
  return {
    accept(socket, request) {
      const connection = new SocketConnection(socket, request, operations.shares);
      if (connections.size >= MAX_SOCKETS) return connection.close(TRY_AGAIN_LATER, "Too many connections");
      connections.add(connection);
      limits.addGuest(connection);
      socket.once("close", () => {
        connections.delete(connection);
        limits.remove(connection);
      });
      connection.serve(protocol);
    },
    stop() {
      for (const connection of connections) connection.close(GOING_AWAY, "The server is stopping");
    },
  };
}
