import { hash } from "node:crypto";
import { GraphQLError, parse, validate, type DocumentNode, type GraphQLSchema } from "graphql";
import { LRUCache } from "lru-cache";
import { messageOf } from "../../common/errors.ts";
import {
  dropLocationsIfLong,
  explainValidationErrors,
  requireSafeToValidate,
  VALIDATION_OPTIONS,
} from "./check-document.ts";
import { MAX_TOKENS, MIB } from "./limits.ts";
import { explainParseError, RequestErrors } from "./request-error.ts";

export const PARSE_OPTIONS = { maxTokens: MAX_TOKENS };

const MAX_BYTES = 32 * MIB;
const MAX_PERSISTED_BYTES = 16 * MIB;
/** A parsed token takes roughly this much memory, with its nodes and locations. */
const BYTES_PER_TOKEN = 500;

/** Holds valid documents by their `documentKey`. */
export type DocumentCache = LRUCache<string, DocumentNode>;

/** Apollo hashes a document in the same way, so all transports share one cache. */
export function documentKey(source: string): string {
  return hash("sha256", source);
}

export function createDocumentCache(): DocumentCache {
  return new LRUCache({
    max: 1000,
    maxSize: MAX_BYTES,
    sizeCalculation: ({ loc, tokenCount = 1 }) => 2 * (loc?.end ?? 0) + tokenCount * BYTES_PER_TOKEN,
  });
}

/** Holds the texts of automatic persisted queries by their hash. A client sends one again if it has been dropped. */
export function createPersistedQueries(): LRUCache<string, string> {
  return new LRUCache({ max: 10_000, maxSize: MAX_PERSISTED_BYTES, sizeCalculation: (source) => 2 * source.length });
}

/** Parses a document, and checks the limits that must come before validation. */
export function parseWithinLimits(schema: GraphQLSchema, source: string): DocumentNode {
  let document: DocumentNode;
  try {
    document = parse(source, PARSE_OPTIONS);
  } catch (error) {
    throw new RequestErrors([
      explainParseError(error instanceof GraphQLError ? error : new GraphQLError(messageOf(error))),
    ]);
  }
  requireSafeToValidate(schema, document);
  return document;
}

/** Parses and validates a document for a transport that does not pass through Apollo. */
export function parseAndValidate(schema: GraphQLSchema, source: string): DocumentNode {
  const document = parseWithinLimits(schema, source);
  dropLocationsIfLong(document);
  const errors = validate(schema, document, undefined, VALIDATION_OPTIONS);
  if (errors.length > 0) throw new RequestErrors(explainValidationErrors(document, errors));
  return document;
}
