import type { DocumentNode, ExecutionResult } from "graphql";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Caller } from "../../domain/core/scope.ts";
import type { Update } from "../../domain/players/watch.ts";
import type { Context } from "../context.ts";
import type { Admitted, Operations } from "./operations.ts";

interface FirstExecution {
  context: Context;
  result: ExecutionResult;
  /** This is true if a resolver read the caller, so that the result may differ between subscribers. */
  isPersonal: boolean;
}

/**
 * Caches results by row object, document, operation and variables. Each batch loads new row objects, so an entry is
 * never stale.
 */
const firstResults = new WeakMap<object, Map<DocumentNode, Map<string, Promise<FirstExecution>>>>();

/**
 * Resolves a subscriber's updates. Subscribers with the same operation share one result, unless it depends on the
 * caller.
 */
export function createUpdateResolver(
  operations: Operations,
  admitted: Admitted,
): (update: Update<unknown>) => Promise<ExecutionResult> {
  // A link in a result may begin with the address at which its subscriber reached the server.
  const variant = JSON.stringify([admitted.operation.name?.value, admitted.variables, admitted.context.client.origin]);

  const execute = (context: Context, value: unknown): Promise<ExecutionResult> =>
    operations.execute({ ...admitted, context }, value);

  async function executeFirst(context: Context, value: unknown): Promise<FirstExecution> {
    let isPersonal = false;
    const reveal = (): Caller | null => {
      isPersonal = true;
      return context.caller;
    };
    const watched = withCaller({ ...context, scope: withCaller({ ...context.scope }, reveal) }, reveal);
    return { result: await execute(watched, value), isPersonal, context };
  }

  return async ({ scope, value }) => {
    const context = { ...admitted.context, caller: scope.caller, scope };
    if (typeof value !== "object" || value === null) return execute(context, value);
    const byVariant = getOrCreate(
      getOrCreate(firstResults, value, () => new Map()),
      admitted.document,
      () => new Map(),
    );
    const first = await getOrCreate(byVariant, variant, () => executeFirst(context, value));
    return first.isPersonal && first.context !== context ? execute(context, value) : first.result;
  };
}

function withCaller<Holder extends { caller: Caller | null }>(holder: Holder, get: () => Caller | null): Holder {
  return Object.defineProperty(holder, "caller", { get });
}
