import type { ApolloServer } from "@apollo/server";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import type { FastifyRequest, RouteHandlerMethod } from "fastify";
import type { FormattedExecutionResult } from "graphql";
import Negotiator from "negotiator";
import { parseWithinLimits } from "../../graphql/operation/documents.ts";
import { summarize } from "../../graphql/operation/log-summary.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
import { RequestErrors } from "../../graphql/operation/request-error.ts";
import { sendError, sendRefusal } from "../handle-error.ts";
import { readParams, sentBy, sourceOf } from "../operation-params.ts";
import { senderOf } from "../sender.ts";
import { createHttpContext, type HttpContext } from "./admission-plugin.ts";
import { runBatch } from "./batch.ts";

/**
 * Apollo answers with one of these. It checks the Accept header only after running the operation, so we check it first.
 */
const REPLY_TYPES = [
  "application/json; charset=utf-8",
  "application/graphql-response+json; charset=utf-8",
  "application/json; callbackSpec=1.0; charset=utf-8",
];

export function acceptsJson(request: FastifyRequest): boolean {
  return !request.headers.accept || new Negotiator(request).mediaType(REPLY_TYPES) !== undefined;
}

export function createHttpHandler(apollo: ApolloServer<HttpContext>, operations: Operations): RouteHandlerMethod {
  const runApollo = fastifyApolloHandler(apollo, {
    context: (request) => Promise.resolve(createHttpContext(operations, request)),
  });

  /**
   * Apollo has no hook that can refuse between parsing and validation, so a new document is parsed and checked here
   * first.
   */
  async function checkDocument(sent: { query?: unknown; extensions?: unknown }, sender: string): Promise<void> {
    const source =
      typeof sent.query === "string" ? sent.query : sent.extensions && sourceOf(operations, readParams(sent));
    if (typeof source !== "string" || (await operations.findCachedOrCharge(source, sender))) return;
    try {
      await operations.shares.parsing.run(sender, 1, () => parseWithinLimits(operations.schema, source));
    } catch (error) {
      // Apollo reports faults of syntax itself, so that its plugins see them.
      if (!(error instanceof RequestErrors) || error.errors[0]?.extensions.code !== "GRAPHQL_PARSE_FAILED") throw error;
    }
  }

  return async function (request, reply) {
    if (!acceptsJson(request))
      return sendError(reply, 406, "BAD_REQUEST", "The Accept header must allow application/json.");
    const sent = sentBy(request);
    try {
      if (Array.isArray(sent)) return await runBatch(apollo, operations, request, sent);
      await checkDocument(sent ?? {}, senderOf(request));
    } catch (error) {
      await operations.chargeRefusal(senderOf(request));
      return sendRefusal(reply, error);
    }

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
