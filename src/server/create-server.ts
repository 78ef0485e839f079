import { randomUUID } from "node:crypto";
import type { ApolloServerPlugin } from "@apollo/server";
import fastifyCors from "@fastify/cors";
import fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from "fastify";
import type { ClassType } from "type-graphql";
import type { Context } from "../graphql/context.ts";
import { MAX_BODY_BYTES } from "../graphql/operation/limits.ts";
import { Operations } from "../graphql/operation/operations.ts";
import { createSchema } from "../graphql/schema.ts";
import { MINUTE } from "../common/clock.ts";
import type { Services } from "../domain/core/services.ts";
import { addBackupRoutes } from "../api/admin/backup.routes.ts";
import { addCalendarRoutes } from "../connections/calendar/calendar.routes.ts";
import { manageConnections } from "./connections.ts";
import { addDiscordRoutes } from "../connections/discord/discord.routes.ts";
import { addGraphqlRoutes } from "./graphql.routes.ts";
import { handleError, handleUnknownRoute } from "./handle-error.ts";
import { addHealthRoutes } from "./health.routes.ts";
import { addImportRoutes } from "../import/import.routes.ts";
import { markKnownBrowsers } from "./known-browsers.ts";
import { limitReplies } from "./limit-replies.ts";
import { addLinkPreviewRoutes } from "../api/schedule/link-preview.routes.ts";
import { addMetrics } from "./metrics.ts";
import { WebSocketOnlyUpgradeMessage } from "./ignore-h2c.ts";
import { addRequestLog, type Observer } from "./request-log.ts";
import { addSignInRoutes } from "../api/sign-in/sign-in.routes.ts";
import { addUnsubscribeRoutes } from "../connections/mail/unsubscribe.routes.ts";
import { addWebRoutes } from "./web.routes.ts";

export interface HttpSettings {
  corsOrigins: string[];
  /** This is the number of proxies in front of the server, or their addresses. */
  trustProxy: number | string[];
  metricsToken: string | null;
}

export interface ApiExtensions {
  /** These TypeGraphQL resolver classes are added to the schema. */
  resolvers?: ClassType[];
  /** These Apollo plugins see every request over HTTP. */
  plugins?: ApolloServerPlugin<Context>[];
}

/** Caddy reuses an idle connection for two minutes. If this side closed first, a request on its way would be lost. */
const KEEP_ALIVE = 3 * MINUTE;

export async function createServer(
  services: Services,
  settings: HttpSettings,
  { resolvers = [], plugins = [] }: ApiExtensions,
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
  await markKnownBrowsers(server, services);
  server.addHook("onSend", (request, reply, payload, done) => {
    reply.headers({ "x-request-id": request.id, "x-content-type-options": "nosniff" });
    done(null, payload);
  });

  if (corsOrigins.length > 0) {
    const origin = corsOrigins.includes("*") ? "*" : corsOrigins;
    await server.register(fastifyCors, { origin, maxAge: 7200, exposedHeaders: ["x-request-id", "retry-after"] });
  }
  const operations = new Operations(createSchema(resolvers), services);
  limitReplies(server, operations.shares);
  await addGraphqlRoutes(server, operations, corsOrigins, plugins);
  if (metricsToken !== null) observers.push(addMetrics(server, operations, metricsToken));
  addBackupRoutes(server, services);
  addImportRoutes(server, services);
  addHealthRoutes(server, services);
  addCalendarRoutes(server, operations);
  addLinkPreviewRoutes(server, services);
  addUnsubscribeRoutes(server, services);
  addSignInRoutes(server, services);
  addDiscordRoutes(server, operations);
  await addWebRoutes(server);
  return server;
}
