import { createSourceEventStream, type FormattedExecutionResult } from "graphql";
import { interruptible } from "../../common/stream.ts";
import type { Updates } from "../../domain/players/watch.ts";
import type { Reporter } from "./format-error.ts";
import { type Admitted, formatFailure, formatResult, type Operations } from "./operations.ts";

/** Unlike graphql-js's own, this resolves each update in the fresh scope that came with it. */
export async function subscribe(
  operations: Operations,
  admitted: Admitted,
  reporter: Reporter,
): Promise<AsyncIterableIterator<FormattedExecutionResult> | FormattedExecutionResult> {
  const { document, operationName, variables: variableValues, context } = admitted;
  const source = await createSourceEventStream({
    schema: operations.schema,
    document,
    operationName,
    variableValues,
    contextValue: context,
  });
  if (!(Symbol.asyncIterator in source)) return formatResult(source, reporter);
  const updates = source as Updates<unknown>;

  async function* results(): AsyncGenerator<FormattedExecutionResult, void> {
    try {
      for await (const { scope, value } of updates) {
        const fresh = { ...admitted, context: { ...context, caller: scope.caller, scope } };
        yield formatResult(await operations.execute(fresh, value), reporter);
      }
    } catch (error) {
      yield formatFailure(error, reporter);
    }
  }

  return interruptible(results(), () => void updates.return?.());
}
