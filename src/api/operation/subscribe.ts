import { createSourceEventStream, type FormattedExecutionResult } from "graphql";
import { interruptible } from "../../common/stream.ts";
import type { Updates } from "../../domain/players/watch.ts";
import type { Reporter } from "./format-error.ts";
import { type Admitted, formatFailure, formatResult, type Operations } from "./operations.ts";
import { resolverOfUpdates } from "./share-results.ts";

/** Unlike graphql-js's own, this resolves each update in the fresh scope that came with it. */
export async function subscribe(
  operations: Operations,
  admitted: Admitted,
  reporter: Reporter,
): Promise<AsyncIterableIterator<FormattedExecutionResult> | FormattedExecutionResult> {
  const { document, operation, variables: variableValues, context } = admitted;
  const operationName = operation.name?.value;
  const source = await createSourceEventStream({
    schema: operations.schema,
    document,
    operationName,
    variableValues,
    contextValue: context,
  });
  if (!(Symbol.asyncIterator in source)) return formatResult(source, reporter);
  const updates = source as Updates<unknown>;
  const resolve = resolverOfUpdates(operations, admitted);

  async function* results(): AsyncGenerator<FormattedExecutionResult, void> {
    try {
      for await (const update of updates) yield formatResult(await resolve(update), reporter);
    } catch (error) {
      yield formatFailure(error, reporter);
    }
  }

  return interruptible(results(), () => void updates.return?.());
}
