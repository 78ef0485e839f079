import { attempt, isPlainObject } from "es-toolkit";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { OperationRequest } from "../graphql/operation/measure.ts";
import type { Operations } from "../graphql/operation/operations.ts";
import { codedError } from "../graphql/operation/request-error.ts";

/** A GET carries its objects as JSON. A text that is not JSON stays as it is, and fails the check for an object. */
function parseIfText(value: unknown): unknown {
  return typeof value === "string" ? (attempt((): unknown => JSON.parse(value))[1] ?? value) : value;
}

const persistedQuery = z.object({ version: z.unknown(), sha256Hash: z.string() });

const paramsSchema = z.object({
  query: z.string().nullish(),
  operationName: z.string().nullish(),
  variables: z.preprocess(parseIfText, z.custom<Record<string, unknown>>(isPlainObject).nullish()),
  extensions: z.preprocess(parseIfText, z.looseObject({ persistedQuery: persistedQuery.nullish() }).nullish()),
});

export type Params = z.output<typeof paramsSchema>;

export function sentBy({ method, body, query }: FastifyRequest): unknown {
  return method === "POST" ? body : query;
}

/** Checks the shape of an operation as HTTP carries it. */
export function readParams(sent: unknown): Params {
  const { data, error } = paramsSchema.safeParse(sent);
  if (data) return data;
  const name = error.issues[0]?.path.join(".") || "The operation";
  throw codedError("BAD_REQUEST", `${name} is malformed. Send { query, variables, operationName } as JSON.`);
}

/** Returns the text that was sent, or else the persisted query with the hash that was sent. */
export function sourceOf({ persistedQueries }: Operations, { query, extensions }: Params): string | undefined {
  return query ?? persistedQueries.get(extensions?.persistedQuery?.sha256Hash ?? "");
}

/** Reads and validates an operation of a batch or an event stream. */
export async function readOperation(operations: Operations, params: Params, sender: string): Promise<OperationRequest> {
  const source = sourceOf(operations, params);
  if (source) return { ...params, document: await operations.validDocument(source, sender) };
  // Apollo's clients look for exactly this message.
  if (params.extensions?.persistedQuery) throw codedError("PERSISTED_QUERY_NOT_FOUND", "PersistedQueryNotFound");
  throw codedError("BAD_REQUEST", "The operation needs a `query`.");
}
