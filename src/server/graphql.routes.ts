import type { ApolloServerPlugin } from "@apollo/server";
import fastifyWebsocket from "@fastify/websocket";
import type { FastifyInstance, RouteHandlerMethod } from "fastify";
import type { Context } from "../graphql/context.ts";
import { MAX_BODY_BYTES } from "../graphql/operation/limits.ts";
import type { Operations } from "../graphql/operation/operations.ts";
import { createApollo } from "./apollo/create-apollo.ts";
import { createHttpHandler } from "./apollo/http-handler.ts";
import { clientOf } from "./client.ts";
import {
  acceptsEventStream,
  createEventStreamHandler,
  needsEventStream,
} from "./event-streams/event-stream-handler.ts";
import { limitUploads, mayBeLarge } from "./limit-uploads.ts";
import { chooseProtocol, createSocketHandler } from "./sockets/accept-socket.ts";
import { startTogether } from "./start-together.ts";
import type { StreamLimits } from "./stream-limits.ts";

export async function addGraphqlRoutes(
  server: FastifyInstance,
  operations: Operations,
  streams: StreamLimits,
  corsOrigins: string[],
  plugins: ApolloServerPlugin<Context>[],
): Promise<void> {
  const apollo = createApollo(operations, plugins, server.log);
  await apollo.start();
  server.addHook("onClose", () => apollo.stop());

  await server.register(fastifyWebsocket, {
    // We answer pings ourselves, so that unread pongs count against the client's limit.
    options: { maxPayload: MAX_BODY_BYTES, handleProtocols: chooseProtocol, autoPong: false },
    // ws has already sent the reason to a client that broke the protocol or the size limit.
    errorHandler: () => undefined,
    preClose(done) {
      streams.closeAll();
      done();
    },
  });

  // This is a separate plugin, so that only these routes parse JSON.
  await server.register((routes, _options, done) => {
    routes.decorateRequest("releaseOperation", null);
    routes.addHook("onRequest", startTogether());
    routes.addHook("onRequest", async (request) => {
      request.sender = await operations.senders.identify(clientOf(request), { alwaysLookUp: mayBeLarge(request) });
    });
    limitUploads(routes, operations.shares);
    routes.addContentTypeParser(
      "application/json",
      { parseAs: "string" },
      routes.getDefaultJsonParser("error", "error"),
    );
    // Apollo explains what is wrong with such a request better than a 415 would.
    routes.addContentTypeParser("text/plain", { parseAs: "string" }, (_request, body, parsed) => parsed(null, body));

    const answerWithJson = createHttpHandler(apollo, operations);
    const answerWithEvents = createEventStreamHandler(operations, streams);
    const handler: RouteHandlerMethod = async function (request, reply) {
      reply.header("cache-control", "no-store");
      const isStream = acceptsEventStream(request) && (await needsEventStream(operations, request));
      return isStream ? answerWithEvents(request, reply) : answerWithJson.call(this, request, reply);
    };
    routes.route({ url: "/graphql", method: "POST", handler });
    routes.route({
      url: "/graphql",
      method: "GET",
      handler,
      wsHandler: createSocketHandler(operations, streams, corsOrigins),
    });
    done();
  });
}
