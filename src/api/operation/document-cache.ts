import { hash } from "node:crypto";
import { type DocumentNode, GraphQLError, parse } from "graphql";
import { LRUCache } from "lru-cache";
import { messageOf } from "../../common/errors.ts";
import { MAX_TOKENS } from "./limits.ts";
import { explainParseError, RequestErrors } from "./request-error.ts";

export const PARSE_OPTIONS = { maxTokens: MAX_TOKENS };

const MAX_BYTES = 32 * 1024 * 1024;
/** A parsed token with its nodes and locations, roughly. */
const BYTES_PER_TOKEN = 500;

/** By `documentKey`. */
export type DocumentCache = LRUCache<string, DocumentNode>;

/** Apollo hashes a document in the same way, so all transports share one cache. */
export function documentKey(source: string): string {
  return hash("sha256", source);
}

/** What validation found hangs on a document weakly, so this one bound covers that too. */
export function createDocumentCache(): DocumentCache {
  return new LRUCache({
    max: 1000,
    maxSize: MAX_BYTES,
    sizeCalculation: ({ loc, tokenCount = 1 }) => 2 * (loc?.end ?? 0) + tokenCount * BYTES_PER_TOKEN,
  });
}

/** What Apollo does for an HTTP request, for other transports. */
export function parseDocument(cache: DocumentCache, source: string): DocumentNode {
  const key = documentKey(source);
  try {
    const document = cache.get(key) ?? parse(source, PARSE_OPTIONS);
    cache.set(key, document);
    return document;
  } catch (error) {
    throw new RequestErrors([
      explainParseError(error instanceof GraphQLError ? error : new GraphQLError(messageOf(error))),
    ]);
  }
}
