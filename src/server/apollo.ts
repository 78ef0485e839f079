import { ApolloServer, type ApolloServerPlugin, type GraphQLResponse, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { FastifyBaseLogger, FastifyRequest, RouteHandlerMethod } from "fastify";
import { type FormattedExecutionResult, type GraphQLError, OperationTypeNode } from "graphql";
import Negotiator from "negotiator";
import { PARSE_OPTIONS } from "../api/operation/document-cache.ts";
import { formatFailure } from "../api/operation/format-result.ts";
import type { Admitted, Operations } from "../api/operation/operations.ts";
import { explainParseError } from "../api/operation/request-error.ts";
import { summarize } from "../api/operation/summary.ts";
import { clientOf, reporterOf } from "./client.ts";
import { sendError } from "./handle-error.ts";
import { senderOf } from "./sender.ts";

export interface HttpContext {
  request: FastifyRequest;
}

/** What Apollo can answer with. It finds out that none is accepted only after the operation has run. */
const REPLY_TYPES = [
  "application/json; charset=utf-8",
  "application/graphql-response+json; charset=utf-8",
  "application/json; callbackSpec=1.0; charset=utf-8",
];

const STATUS_OF_REFUSAL: Record<string, number> = { RATE_LIMITED: 429, INTERNAL_SERVER_ERROR: 500, UNAVAILABLE: 503 };

/** Apollo speaks GraphQL over HTTP and parses. All after that is `Operations`, which other transports share. */
export function createApollo(operations: Operations, logger: FastifyBaseLogger): ApolloServer<HttpContext> {
  const { documents } = operations;
  // Apollo puts the schema's hash and a colon before the document's.
  const keyOf = (key: string): string => key.slice(key.indexOf(":") + 1);
  return new ApolloServer<HttpContext>({
    schema: operations.schema,
    logger,
    introspection: true,
    parseOptions: PARSE_OPTIONS,
    dangerouslyDisableValidation: true,
    documentStore: {
      get: (key) => Promise.resolve(documents.get(keyOf(key))),
      set: (key, document) => Promise.resolve(void documents.set(keyOf(key), document)),
      delete: (key) => Promise.resolve(documents.delete(keyOf(key))),
    },
    persistedQueries: false,
    // No cookie carries a login, and a mutation needs a JSON POST, which a foreign page cannot send unasked.
    csrfPrevention: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError: (formatted, error) =>
      formatted.extensions?.code === "GRAPHQL_PARSE_FAILED"
        ? explainParseError(error as GraphQLError).toJSON()
        : formatted,
    plugins: [
      runThrough(operations),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}

/**
 * Apollo's own adapter for Fastify parses the URL and copies every header of each request.
 * With `csrfPrevention` off, Apollo reads only these two.
 */
export function handlerOf(apollo: ApolloServer<HttpContext>, operations: Operations): RouteHandlerMethod {
  return async (request, reply) => {
    const { method, url, body } = request;
    if (request.headers.accept && !new Negotiator(request).mediaType(REPLY_TYPES))
      return sendError(reply, 406, "BAD_REQUEST", "The Accept header must allow application/json.");
    const { query } = ((method === "POST" ? body : request.query) ?? {}) as { query?: unknown };
    if (typeof query === "string") await operations.chargeIfNew(query, senderOf(request));

    const headers = new HeaderMap();
    for (const name of ["accept", "content-type"] as const) {
      const value = request.headers[name];
      if (value) headers.set(name, value);
    }
    const response = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method, headers, body, search: url.slice(url.indexOf("?") + 1) },
      context: () => Promise.resolve({ request }),
    });
    const text = response.body.kind === "complete" ? response.body.string : "{}";
    // Apollo itself refused the request, before it reached `Operations`.
    if (!request.summary) {
      await operations.chargeRefusal(senderOf(request));
      request.summary = summarize({}, JSON.parse(text) as FormattedExecutionResult);
    }
    for (const [name, value] of response.headers) reply.header(name, value);
    reply.code(response.status ?? 200);
    return text;
  };
}

function runThrough(operations: Operations): ApolloServerPlugin<HttpContext> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        async parsingDidStart({ contextValue: { request } }) {
          // Apollo cannot refuse from here. A sender with so much waiting is refused at the next step.
          const endTurn = await Promise.resolve(operations.shares.reading.enter(senderOf(request), 1)).catch(
            () => null,
          );
          return () => Promise.resolve(endTurn?.());
        },
        async responseForOperation({
          document,
          operation,
          request: { operationName, variables },
          contextValue: { request },
        }) {
          // Apollo's types promise an operation, but there is none when `operationName` is wrong.
          if ((operation as typeof operation | undefined)?.operation === OperationTypeNode.SUBSCRIPTION)
            return respond(NEEDS_WEBSOCKET);
          const reporter = reporterOf(request);
          let admitted: Admitted | undefined;
          const result = await operations
            .admit({ document, operationName, variables }, clientOf(request), senderOf(request))
            .then(
              (value) => operations.run((admitted = value), reporter),
              (error: unknown) => formatFailure(error, reporter),
            );
          request.sender = admitted?.sender ?? request.sender;
          request.summary = summarize(admitted ?? { operation }, result);
          return respond(result);
        },
      }),
  };
}

const NEEDS_WEBSOCKET: FormattedExecutionResult = {
  errors: [
    { message: "Subscribe over a WebSocket, with the graphql-ws protocol.", extensions: { code: "BAD_REQUEST" } },
  ],
};

/** An operation that ran is a 200, whatever its fields did. One that was refused whole has no `data`. */
function respond(result: FormattedExecutionResult): GraphQLResponse {
  const headers = new HeaderMap([["cache-control", "no-store"]]);
  const body = { kind: "single", singleResult: result } as const;
  if (result.data !== undefined) return { body, http: { status: 200, headers } };
  const { code, retryAfterSeconds } = result.errors?.[0]?.extensions ?? {};
  if (typeof retryAfterSeconds === "number") headers.set("retry-after", String(retryAfterSeconds));
  return { body, http: { status: STATUS_OF_REFUSAL[code as string] ?? 400, headers } };
}
