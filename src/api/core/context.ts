import { digest } from "../../common/secrets.ts";
import { type Caller, createScope, type Scope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { callerByTokenHash } from "../../domain/players/authenticate.ts";

/** Holds what a transport knows about the sender of an operation. */
export interface Client {
  /** The digest of the token that they sent, if they sent one. */
  tokenHash: string | null;
  address: string;
  /** The address by which they reached this server. */
  origin: string;
}

/** This is the context of every resolver, middleware and Apollo plugin. */
export interface Context {
  readonly client: Client;
  /** Whose token came with the request. It is null until the operation has passed the limits. */
  caller: Caller | null;
  hasBadToken: boolean;
  /** Resolvers pass it to the domain. Each mutation field starts with a fresh one. */
  scope: Scope;
  /** It is set for a costly operation, in which each item of a list waits for it. */
  nextItem?: () => Promise<void>;
}

/** The scheme may be left out. "Bearer" alone, as in the playground's template, is no token. */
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
  context.caller = await callerByTokenHash(context.scope, tokenHash);
  context.hasBadToken = context.caller === null;
  renewScope(context, context.caller);
}

/** Forgets what has been read, and from here on resolves fields as `caller` sees them. */
export function renewScope(context: Context, caller: Caller | null): void {
  context.scope = createScope(context.scope, caller, context.client.address);
}
