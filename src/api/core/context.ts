import { type Caller, createScope, type Scope, type Services } from "../../domain/core/scope.ts";
import { authenticate } from "../../domain/players/authenticate.ts";

/** What a transport knows about the sender of an operation. */
export interface Client {
  authorization: string | undefined;
  address: string;
  /** The address by which they reached this server. */
  origin: string;
}

export interface Context {
  /** Whose token came with the request. */
  readonly caller: Caller | null;
  readonly hasBadToken: boolean;
  readonly origin: string;
  /** What resolvers pass to the domain. Each mutation field starts a fresh one. */
  scope: Scope;
  /** Set for a costly operation, in which each item of a list waits for it. */
  nextItem?: () => Promise<void>;
}

/** Without the scheme is fine too; "Bearer" alone, as in the playground's template, is no token. */
export function secretOf({ authorization }: Client): string | undefined {
  return authorization?.replace(/^\s*Bearer(\s|$)/i, "").trim();
}

export async function createContext(services: Services, client: Client): Promise<Context> {
  const secret = secretOf(client);
  const caller = secret ? await authenticate(services, secret) : null;
  const scope = createScope(services, caller, client.address);
  return { caller, hasBadToken: !!secret && !caller, origin: client.origin, scope };
}

/** Forgets what has been read, and from here on resolves fields as `caller` sees them. */
export function renewScope(context: Context, caller: Caller | null): void {
  context.scope = createScope(context.scope, caller, context.scope.address);
}
