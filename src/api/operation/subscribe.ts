import {
  createSourceEventStream,
  type DocumentNode,
  type ExecutionResult,
  type FormattedExecutionResult,
} from "graphql";
import { remember } from "../../common/maps.ts";
import { interruptible } from "../../common/stream.ts";
import type { Update, Updates } from "../../domain/players/watch.ts";
import type { Reporter } from "./format-error.ts";
import { type Admitted, formatFailure, formatResult, type Operations } from "./operations.ts";

/** By shared value, then by document, then by operation and variables. */
const sharedResults = new WeakMap<object, Map<DocumentNode, Map<string, Promise<ExecutionResult>>>>();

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

  const variant = JSON.stringify([operationName, variableValues]);

  function execute({ scope, value, isShared }: Update<unknown>): Promise<ExecutionResult> {
    const run = (): Promise<ExecutionResult> =>
      operations.execute({ ...admitted, context: { ...context, caller: scope.caller, scope } }, value);
    if (!isShared) return run();
    const byDocument = remember(sharedResults, value as object, () => new Map());
    return remember(
      remember(byDocument, document, () => new Map()),
      variant,
      run,
    );
  }

  async function* results(): AsyncGenerator<FormattedExecutionResult, void> {
    try {
      for await (const update of updates) yield formatResult(await execute(update), reporter);
    } catch (error) {
      yield formatFailure(error, reporter);
    }
  }

  return interruptible(results(), () => void updates.return?.());
}
