import { createSourceEventStream, type FormattedExecutionResult } from "graphql";
import { Refusal } from "../../common/errors.ts";
import { interruptible } from "../../common/stream.ts";
import type { Updates } from "../../domain/players/watch.ts";
import type { Reporter } from "./format-error.ts";
import { MAX_SUBSCRIBED_COST } from "./limits.ts";
import type { Admitted, Operations } from "./operations.ts";
import { formatFailure, formatResult, limitResult } from "./results.ts";
import { createUpdateResolver } from "./share-results.ts";

/** Unlike graphql-js's `subscribe`, this resolves each update in a fresh scope and within the subscriber's share. */
export async function subscribe(
  operations: Operations,
  admitted: Admitted,
  reporter: Reporter,
): Promise<AsyncIterableIterator<FormattedExecutionResult> | FormattedExecutionResult> {
  const { document, operation, variables: variableValues, context, cost, sender } = admitted;
  const { schema, shares } = operations;
  const operationName = operation.name?.value;
  const source = await createSourceEventStream({
    schema,
    document,
    operationName,
    variableValues,
    contextValue: context,
  });
  if (!(Symbol.asyncIterator in source)) return formatResult(source, reporter);
  const updates = source as Updates<unknown>;
  const resolve = createUpdateResolver(operations, admitted);

  async function* results(): AsyncGenerator<FormattedExecutionResult, void> {
    const release = shares.subscribedCost.take(sender, cost.points);
    try {
      if (!release) throw subscriptionsTooCostly(shares.subscribedCost.get(sender) + cost.points);
      for await (const readUpdate of updates) {
        const result = await shares.updates.run(sender, cost.points, async () => {
          const update = await readUpdate();
          return update && formatResult(limitResult(await resolve(update), operation.operation), reporter);
        });
        if (result) yield result;
      }
    } catch (error) {
      yield formatFailure(error, reporter);
    } finally {
      release?.();
    }
  }

  return interruptible(results(), () => void updates.return?.());
}

function subscriptionsTooCostly(cost: number): Refusal {
  const message = `Your subscriptions would cost ${cost} together, and the limit is ${MAX_SUBSCRIBED_COST}. End one first.`;
  return new Refusal("TOO_COMPLEX", "TOO_MANY_SUBSCRIPTIONS", message, { cost, maxCost: MAX_SUBSCRIBED_COST });
}
