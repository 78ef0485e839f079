import { ApolloServer, type ApolloServerOptionsWithGateway, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { FastifyBaseLogger } from "fastify";
import type { Context } from "../../api/core/context.ts";
import { VALIDATION_OPTIONS } from "../../api/operation/check-document.ts";
import { PARSE_OPTIONS } from "../../api/operation/documents.ts";
import type { Operations } from "../../api/operation/operations.ts";
import { admissionPlugin, type HttpContext } from "./admission-plugin.ts";

type Gateway = ApolloServerOptionsWithGateway<HttpContext>["gateway"];

/** `gateway` is Apollo's only way to take another executor. Ours adds the senders' shares and compiled queries. */
function gatewayOf(operations: Operations): Gateway {
  return {
    onSchemaLoadOrUpdate(listener) {
      listener({ apiSchema: operations.schema, coreSupergraphSdl: "" });
      return () => undefined;
    },
    load: () =>
      Promise.resolve({ executor: ({ context }) => operations.run((context as Required<HttpContext>).admitted) }),
    stop: () => Promise.resolve(),
  };
}

export function createApollo(
  operations: Operations,
  plugins: ApolloServerPlugin<Context>[],
  logger: FastifyBaseLogger,
): ApolloServer<HttpContext> {
  const { documents } = operations;
  // Apollo puts the schema's hash and a colon before the document's.
  const keyOf = (key: string): string => key.slice(key.indexOf(":") + 1);
  return new ApolloServer<HttpContext>({
    gateway: gatewayOf(operations),
    logger,
    introspection: true,
    parseOptions: PARSE_OPTIONS,
    validationOptions: VALIDATION_OPTIONS,
    documentStore: {
      get: (key) => Promise.resolve(documents.get(keyOf(key))),
      set: (key, document) => Promise.resolve(void documents.set(keyOf(key), document)),
      delete: (key) => Promise.resolve(documents.delete(keyOf(key))),
    },
    persistedQueries: false,
    // No cookie carries a login, and a mutation needs a JSON POST, which another origin cannot send without CORS.
    csrfPrevention: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    plugins: [
      admissionPlugin(operations),
      ...(plugins as ApolloServerPlugin[]),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}
