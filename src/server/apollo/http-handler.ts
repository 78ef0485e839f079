import type { ApolloServer } from "@apollo/server";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import type { FastifyReply, FastifyRequest, RouteHandlerMethod } from "fastify";
import type { FormattedExecutionResult } from "graphql";
import Negotiator from "negotiator";
import { createContext } from "../../api/core/context.ts";
import { parseWithinLimits } from "../../api/operation/documents.ts";
import { summarize } from "../../api/operation/log-summary.ts";
import type { Operations } from "../../api/operation/operations.ts";
import { RequestErrors } from "../../api/operation/request-error.ts";
import { clientOf } from "../client.ts";
import { sendError, sendErrors } from "../handle-error.ts";
import { senderOf } from "../sender.ts";
import type { HttpContext } from "./admission-plugin.ts";

/**
 * Apollo answers with one of these. It checks the Accept header only after running the operation, so we check it first.
 */
const REPLY_TYPES = [
  "application/json; charset=utf-8",
  "application/graphql-response+json; charset=utf-8",
  "application/json; callbackSpec=1.0; charset=utf-8",
];

export function createHttpHandler(apollo: ApolloServer<HttpContext>, operations: Operations): RouteHandlerMethod {
  const runApollo = fastifyApolloHandler(apollo, {
    context: (request) => Promise.resolve({ ...createContext(operations.services, clientOf(request)), request }),
  });

  /**
   * Apollo has no hook that can refuse between parsing and validation, so a new document is parsed and checked here
   * first.
   */
  async function refuseExcessiveDocument(
    source: string,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<boolean> {
    const sender = senderOf(request);
    if (await operations.findCachedOrCharge(source, sender)) return false;
    try {
      await operations.shares.parsing.run(sender, 1, () => parseWithinLimits(operations.schema, source));
      return false;
    } catch (error) {
      if (!(error instanceof RequestErrors)) throw error;
      // Apollo reports faults of syntax itself, so that its plugins see them.
      if (error.errors[0]?.extensions.code === "GRAPHQL_PARSE_FAILED") return false;
      await operations.chargeRefusal(sender);
      sendErrors(
        reply,
        400,
        error.errors.map((refusal) => refusal.toJSON()),
      );
      return true;
    }
  }

  return async function (request, reply) {
    if (request.headers.accept && !new Negotiator(request).mediaType(REPLY_TYPES))
      return sendError(reply, 406, "BAD_REQUEST", "The Accept header must allow application/json.");
    const { query } = ((request.method === "POST" ? request.body : request.query) ?? {}) as { query?: unknown };
    if (typeof query === "string" && (await refuseExcessiveDocument(query, request, reply))) return reply;

    // The adapter builds a URL from the host, which HTTP/1.0 need not send.
    request.headers.host ||= "localhost";
    const text = (await runApollo.call(this, request, reply)) as string;
    request.releaseOperation?.();
    // Without a summary, Apollo refused the request before the operation was admitted.
    if (!request.summary) {
      await operations.chargeRefusal(senderOf(request));
      request.summary = summarize({}, JSON.parse(text) as FormattedExecutionResult);
    }
    return text;
  };
}
