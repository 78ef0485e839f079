import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { Summary } from "../graphql/operation/log-summary.ts";

/**
 * Describes a finished request. It holds no secret: the route is a pattern and not the URL, and no variable is
 * included.
 */
export interface Finished extends Partial<Summary> {
  route: string;
  status: number;
  durationMs: number;
}

export type Observer = (request: Finished) => void;

declare module "fastify" {
  interface FastifyRequest {
    summary: Summary | null;
    /** The response is a subscription that stays open. */
    isEventStream: boolean;
  }
  interface FastifyInstance {
    /** Logs and counts a request, or an operation on a WebSocket. */
    observe(request: FastifyRequest, finished: Finished): void;
  }
}

/** These routes are logged only at debug level, since they would drown out the rest. */
const ROUTINE_ROUTES = new Set(["/healthz", "/readyz", "/metrics", "/assets/*"]);

export function addRequestLog(server: FastifyInstance, observers: Observer[]): void {
  server.decorateRequest("summary", null).decorateRequest("isEventStream", false);
  server.decorate("observe", (request: FastifyRequest, finished: Finished) => {
    for (const observer of observers) observer(finished);
    const { route, status, operation, playerId, code } = finished;
    const level = finished.isGameMove || ROUTINE_ROUTES.has(route) ? "debug" : "info";
    const durationMs = Math.round(finished.durationMs * 10) / 10;
    request.log[level]({ requestId: request.id, route, status, operation, playerId, code, durationMs }, "request");
  });

  function observeReply({ request, statusCode: status, elapsedTime: durationMs }: FastifyReply): void {
    server.observe(request, { route: request.routeOptions.url ?? "unknown", status, durationMs, ...request.summary });
  }
  // A subscription is logged when it begins, since its length says nothing about the server's speed.
  server.addHook("onSend", (request, reply, payload, done) => {
    if (request.isEventStream) observeReply(reply);
    done(null, payload);
  });
  server.addHook("onResponse", (request, reply, done) => {
    if (!request.isEventStream) observeReply(reply);
    done();
  });
}
