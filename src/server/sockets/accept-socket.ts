import type { WebSocket } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import { GRAPHQL_TRANSPORT_WS_PROTOCOL } from "graphql-ws";
import type { Operations } from "../../graphql/operation/operations.ts";
import type { StreamLimits } from "../stream-limits.ts";
import { LEGACY_PROTOCOL } from "./legacy-protocol.ts";
import { createProtocol } from "./protocol.ts";
import { SocketConnection } from "./socket-connection.ts";

export function chooseProtocol(offered: Set<string>): string | false {
  return [GRAPHQL_TRANSPORT_WS_PROTOCOL, LEGACY_PROTOCOL].find((name) => offered.has(name)) ?? false;
}

export function createSocketHandler(
  operations: Operations,
  limits: StreamLimits,
  corsOrigins: string[],
): (socket: WebSocket, request: FastifyRequest) => void {
  const protocol = createProtocol(operations, limits, corsOrigins);
  return (socket, request) => {
    const connection = new SocketConnection(socket, request, operations.shares);
    if (!limits.add(connection)) return;
    socket.once("close", () => limits.remove(connection));
    connection.serve(protocol);
  };
}
