import { ApolloServer, type ApolloServerOptionsWithGateway, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { FastifyBaseLogger } from "fastify";
import type { LRUCache } from "lru-cache";
import type { Context } from "../../graphql/context.ts";
import { VALIDATION_OPTIONS } from "../../graphql/operation/check-document.ts";
import { PARSE_OPTIONS } from "../../graphql/operation/documents.ts";
import type { Operations } from "../../graphql/operation/operations.ts";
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

interface Store<Value> {
  get(key: string): Promise<Value | undefined>;
  set(key: string, value: Value): Promise<void>;
  delete(key: string): Promise<boolean>;
}

/** Lets Apollo use a cache that the other transports read too. */
function storeOver<Value extends object | string>(cache: LRUCache<string, Value>): Store<Value> {
  // Apollo puts a prefix and a colon before the document's hash.
  const hashOf = (key: string): string => key.slice(key.indexOf(":") + 1);
  return {
    get: (key) => Promise.resolve(cache.get(hashOf(key))),
    set: (key, value) => Promise.resolve(void cache.set(hashOf(key), value)),
    delete: (key) => Promise.resolve(cache.delete(hashOf(key))),
  };
}

export function createApollo(
  operations: Operations,
  plugins: ApolloServerPlugin<Context>[],
  logger: FastifyBaseLogger,
): ApolloServer<HttpContext> {
  return new ApolloServer<HttpContext>({
    gateway: gatewayOf(operations),
    logger,
    introspection: true,
    parseOptions: PARSE_OPTIONS,
    validationOptions: VALIDATION_OPTIONS,
    documentStore: storeOver(operations.documents),
    // Apollo stores a query only after `didResolveOperation`, so only one that has passed the limits.
    persistedQueries: { cache: storeOver(operations.persistedQueries) },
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
