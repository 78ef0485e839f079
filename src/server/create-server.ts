import fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from "fastify";
import { randomUUID } from "node:crypto";
import { MINUTE } from "../common/clock.ts";
import type { Services } from "../domain/core/services.ts";
import { MAX_BODY_BYTES } from "../graphql/operation/limits.ts";
import { Operations } from "../graphql/operation/operations.ts";
import { createSchema } from "../graphql/schema.ts";
import { manageConnections } from "./connections.ts";
import { addCors } from "./cors.ts";
import type { Feature } from "./feature.ts";
import { addGraphqlRoutes } from "./graphql.routes.ts";
import { handleError, handleUnknownRoute } from "./handle-error.ts";
import { addHealthRoutes } from "./health.routes.ts";
import { WebSocketOnlyUpgradeMessage } from "./ignore-h2c.ts";
import { markKnownBrowsers } from "./known-browsers.ts";
import { limitReplies } from "./limit-replies.ts";
import { addMetrics } from "./metrics.ts";
import { addRequestLog, type Observer } from "./request-log.ts";
import { StreamLimits } from "./stream-limits.ts";
import { addWebRoutes } from "./web.routes.ts";

export interface HttpSettings {
  corsOrigins: string[];
  /** This is the number of proxies in front of the server, or their addresses. */
  trustProxy: number | string[];
  metricsToken: string | null;
}

/** Caddy reuses an idle connection for two minutes. If this side closed first, a request on its way would be lost. */
const KEEP_ALIVE = 3 * MINUTE;

export async function createServer(
  services: Services,
  settings: HttpSettings,
  features: Feature[],
): Promise<FastifyInstance> {
  const { corsOrigins, trustProxy, metricsToken } = settings;
  const logger: FastifyBaseLogger = services.log;
  const server = fastify({
    loggerInstance: logger,
    // Fastify's own lines hold the URL, which for a GET holds the variables.
    logController: new LogController({ disableRequestLogging: true }),
    // A child logger for each request costs more than its one log line, which has the request's id anyway.
    childLoggerFactory: () => logger,
    genReqId: () => randomUUID(),
    http: { IncomingMessage: WebSocketOnlyUpgradeMessage },
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: 2 * MINUTE,
    keepAliveTimeout: KEEP_ALIVE,
    trustProxy: typeof trustProxy === "number" ? (_address, hop) => hop < trustProxy : trustProxy,
    routerOptions: { ignoreTrailingSlash: true },
  });
  server.setErrorHandler(handleError).setNotFoundHandler(handleUnknownRoute);
  // Only a route that takes a body reads one.
  server.removeAllContentTypeParsers();
  server.decorateRequest("client", null).decorateRequest("sender", null);

  const observers: Observer[] = [];
  addRequestLog(server, observers);

  manageConnections(server);
  markKnownBrowsers(server, services);
  server.addHook("onSend", (request, reply, payload, done) => {
    reply.headers({ "x-request-id": request.id, "x-content-type-options": "nosniff" });
    done(null, payload);
  });

  await addCors(server, corsOrigins, services.settings);
  const operations = new Operations(createSchema(features), services);
  limitReplies(server, operations.shares);
  const streams = new StreamLimits(operations);
  await addGraphqlRoutes(
    server,
    operations,
    streams,
    corsOrigins,
    features.flatMap(({ apolloPlugins = [] }) => apolloPlugins),
  );
  if (metricsToken !== null) observers.push(addMetrics(server, operations, streams, metricsToken));
  addHealthRoutes(server, services);
  for (const feature of features) feature.routes?.(server, operations);
  await addWebRoutes(server, services);
  return server;
}
