import type { DocumentNode } from "graphql";
import { LRUCache } from "lru-cache";

const MAX_BYTES = 32 * 1024 * 1024;
/** A parsed token with its nodes and locations, roughly. */
const BYTES_PER_TOKEN = 500;

export type DocumentCache = LRUCache<string, DocumentNode>;

/** All that is known about a document hangs on it weakly, so this one bound covers that too. */
export function createDocumentCache(): DocumentCache {
  return new LRUCache({
    max: 1000,
    maxSize: MAX_BYTES,
    sizeCalculation: ({ loc, tokenCount = 1 }) => 2 * (loc?.end ?? 0) + tokenCount * BYTES_PER_TOKEN,
  });
}
