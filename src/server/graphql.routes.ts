import fastifyWebsocket from "@fastify/websocket";
import type { FastifyInstance } from "fastify";
import { handleProtocols } from "graphql-ws";
import { createDocumentCache } from "../api/operation/document-cache.ts";
import { MAX_BODY_BYTES } from "../api/operation/limits.ts";
import type { Operations } from "../api/operation/operations.ts";
import { SECOND } from "../common/clock.ts";
import { createApollo, handlerOf } from "./apollo.ts";
import { startInStep } from "./in-step.ts";
import { limitUploads } from "./limit-uploads.ts";
import { createSocketHandler } from "./websocket.ts";

const GOING_AWAY = 1001;

export async function addGraphqlRoutes(server: FastifyInstance, operations: Operations): Promise<void> {
  const documents = createDocumentCache();
  const apollo = createApollo(operations, documents, server.log);
  await apollo.start();
  server.addHook("onClose", () => apollo.stop());

  await server.register(fastifyWebsocket, {
    options: { maxPayload: MAX_BODY_BYTES, handleProtocols },
    // A client that breaks the protocol or the size limit has been sent the reason already.
    errorHandler: () => undefined,
    preClose(done) {
      for (const socket of server.websocketServer.clients) {
        socket.close(GOING_AWAY, "The server is stopping");
        // A stalled reader never answers the goodbye.
        setTimeout(() => socket.terminate(), SECOND).unref();
      }
      done();
    },
  });

  const handler = handlerOf(apollo);
  server.route({ url: "/graphql", method: "POST", onRequest: [limitUploads(), startInStep()], handler });
  server.route({ url: "/graphql", method: "GET", handler, wsHandler: createSocketHandler(operations, documents) });
}
