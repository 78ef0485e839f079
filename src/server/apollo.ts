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
import { type DocumentCache, PARSE_OPTIONS } from "../api/operation/document-cache.ts";
import { type Admitted, formatFailure, type Operations } from "../api/operation/operations.ts";
import { explainParseError } from "../api/operation/request-error.ts";
import { summarize } from "../api/operation/summary.ts";
import { clientOf, reporterOf } from "./client.ts";

export interface HttpContext {
  request: FastifyRequest;
}

const STATUS_OF_REFUSAL: Record<string, number> = { RATE_LIMITED: 429, INTERNAL_SERVER_ERROR: 500, UNAVAILABLE: 503 };

/** Apollo speaks GraphQL over HTTP and parses. All after that is `Operations`, which other transports share. */
export function createApollo(
  operations: Operations,
  documents: DocumentCache,
  logger: FastifyBaseLogger,
): ApolloServer<HttpContext> {
  return new ApolloServer<HttpContext>({
    schema: operations.schema,
    logger,
    introspection: true,
    parseOptions: PARSE_OPTIONS,
    dangerouslyDisableValidation: true,
    documentStore: {
      get: (key) => Promise.resolve(documents.get(key)),
      set: (key, document) => Promise.resolve(void documents.set(key, document)),
      delete: (key) => Promise.resolve(documents.delete(key)),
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
export function handlerOf(apollo: ApolloServer<HttpContext>): RouteHandlerMethod {
  return async (request, reply) => {
    const { method, url, body } = request;
    const headers = new HeaderMap();
    for (const name of ["accept", "content-type"] as const) {
      const value = request.headers[name];
      if (value) headers.set(name, value);
    }
    const response = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { method, headers, body, search: url.slice(url.indexOf("?") + 1) },
      context: () => Promise.resolve({ request }),
    });
    for (const [name, value] of response.headers) reply.header(name, value);
    reply.code(response.status ?? 200);
    return response.body.kind === "complete" ? response.body.string : null;
  };
}

function runThrough(operations: Operations): ApolloServerPlugin<HttpContext> {
  return {
    requestDidStart: () =>
      Promise.resolve({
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
          const result = await operations.admit({ document, operationName, variables }, clientOf(request)).then(
            (value) => operations.run((admitted = value), reporter),
            (error: unknown) => formatFailure(error, reporter),
          );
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
