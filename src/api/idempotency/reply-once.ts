import { type ExecutionResult, OperationTypeNode, print } from "graphql";
import { asRefusal } from "../../domain/core/outage.ts";
import { KeyRecords } from "../../domain/idempotency/key-records.ts";
import type { Context, KeyedRun } from "../core/context.ts";
import type { Measured } from "../operation/measure.ts";

/** Two requests are the same if they differ only in layout, or in the order of their variables. */
export function requestText({ document, operation, variables }: Measured): string {
  return JSON.stringify([print(document), operation.name?.value, variables]);
}

function replyOf(stored: string): ExecutionResult {
  return { data: JSON.parse(stored) as ExecutionResult["data"] };
}

/**
 * Gives a repeated mutation the first reply. That reply is stored only after the commit, and not always, so it is the
 * records of `record-mutations.ts` that keep a change from being made twice.
 */
export async function replyOnce(
  admitted: Measured & { context: Context; sender: string },
  execute: () => Promise<ExecutionResult>,
): Promise<ExecutionResult> {
  const { context, operation, sender } = admitted;
  const { idempotencyKey: key, caller, scope, batch } = context;
  const mayWrite = caller !== null && !caller.token?.isReadOnly;
  if (key === undefined || operation.operation !== OperationTypeNode.MUTATION || !mayWrite) return execute();

  const text = batch?.text() ?? requestText(admitted);
  const records = await KeyRecords.open(scope, { key, text, positionInBatch: batch?.position ?? 0 });
  const known = records.outcomeOf("reply");
  if (known !== undefined) return replyOf(known);

  const run: KeyedRun = (context.keyedRun = { records, fieldCount: 0, hasSecret: false });
  const result = await execute();
  if (result.errors || run.hasSecret) return result;
  try {
    const reply = JSON.stringify(result.data);
    await scope.rateLimits.spend("replyBytes", sender, Buffer.byteLength(reply));
    const earlier = await records.storeOrFindEarlier("reply", reply);
    return earlier === undefined ? result : replyOf(earlier);
  } catch (error) {
    // The change has committed, so the client must get its result even if there is no room or no database for a copy.
    if (asRefusal(error)) return result;
    throw error;
  }
}
