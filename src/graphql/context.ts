import type { GraphQLResolveInfo } from "graphql";
import { digest } from "../common/secrets.ts";
import { createScope, type Caller, type Scope } from "../domain/core/scope.ts";
import type { Services } from "../domain/core/services.ts";
import type { StoredRecord } from "../domain/idempotency/idempotency.sql.ts";
import type { KeyRecords } from "../domain/idempotency/key-records.ts";
import { callerAndRecords } from "../domain/idempotency/keyed-caller.ts";
import { callerByTokenHash } from "../domain/players/authenticate.ts";
import type { Visitor } from "../domain/players/visitor.ts";

/** Holds what a transport knows about the sender of an operation. */
export interface Client extends Visitor {
  /** This is the hash of the token that came with the request, or null if none did. */
  tokenHash: string | null;
  /** Limits count a guest by this. It is the network, or one member's browser on it. */
  address: string;
  /** This is the address at which the client reached this server, such as `https://club.example.org`. */
  origin: string;
}

/** This is the context of every resolver, middleware and Apollo plugin. */
export interface Context {
  readonly client: Client;
  /** This is the player whose token came with the request. It is null until the operation has passed the limits. */
  caller: Caller | null;
  hasBadToken: boolean;
  /** Resolvers pass the scope to the domain. Each mutation field starts with a fresh one. */
  scope: Scope;
  /** A costly operation has this set, and awaits it before each item of a list so that other requests can run. */
  nextItem?: () => Promise<void>;
  /** This is the request's `Idempotency-Key` header. */
  readonly idempotencyKey?: string | undefined;
  /** These were stored under that key when the token was checked. */
  keyRecords?: StoredRecord[];
  keyedRun?: KeyedRun;
  /** Holds the mutation fields that have committed so far. */
  commits?: { value: unknown; info: GraphQLResolveInfo }[];
  /** This is set for an operation in a batch, whose cost has been charged as a whole. */
  readonly batch?: { position: number; records: KeyRecords | null };
}

/** Tracks a mutation that is running under an `Idempotency-Key`. */
export interface KeyedRun {
  records: KeyRecords;
  positionInBatch: number;
  /** This counts the mutation fields that have begun. */
  fieldCount: number;
  mayStoreReply: boolean;
}

/** The word "Bearer" is optional. On its own, as in the playground's template, it counts as no token. */
export function tokenHashOf(authorization: string | undefined): string | null {
  const secret = authorization?.replace(/^\s*Bearer(\s|$)/i, "").trim();
  return secret ? digest(secret) : null;
}

/** A context starts as a guest's, so that a request which breaks a limit costs no SQL. */
export function createContext(services: Services, client: Client): Context {
  return { client, caller: null, hasBadToken: false, scope: createScope(services, null, client.address) };
}

/** Checks the client's token, and puts its player into the context. */
export async function identifyCaller(context: Context): Promise<void> {
  const { tokenHash } = context.client;
  if (tokenHash === null) return;
  const { scope, idempotencyKey, batch } = context;
  if (idempotencyKey === undefined || batch) context.caller = await callerByTokenHash(scope, tokenHash);
  else [context.caller, context.keyRecords] = await callerAndRecords(scope, tokenHash, idempotencyKey);
  context.hasBadToken = context.caller === null;
  renewScope(context, context.caller);
}

/** Empties the request's loader cache, and resolves all later fields as `caller` sees them. */
export function renewScope(context: Context, caller: Caller | null): void {
  context.scope = createScope(context.scope, caller, context.client.address);
}
