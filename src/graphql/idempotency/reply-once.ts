import { OperationTypeNode, print, type DocumentNode, type ExecutionResult } from "graphql";
import { getOrCreate } from "../../common/get-or-create.ts";
import { asRefusal } from "../../domain/core/outage.ts";
import { API_BUDGETS } from "../../domain/core/rate-limits.ts";
import { KeyRecords, partOf } from "../../domain/idempotency/key-records.ts";
import type { Context, KeyedRun } from "../context.ts";
import type { Measured } from "../operation/measure.ts";

/** Returns null if the request has no key, or its caller can change nothing. A repeat must have the same text. */
export async function openKey(context: Context, textOfRequest: () => string): Promise<KeyRecords | null> {
  const { idempotencyKey: key, caller, scope } = context;
  if (key === undefined || !caller || caller.token?.isReadOnly) return null;
  return KeyRecords.open(scope, key, textOfRequest(), context.keyRecords ?? []);
}

const printed = new WeakMap<DocumentNode, string>();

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
  const { context, document, operation, variables, sender } = admitted;
  if (operation.operation !== OperationTypeNode.MUTATION) return execute();
  const { scope, batch } = context;
  // Printing makes the text the same whatever the document's layout, and the variables are in their declared order.
  const text = (): string =>
    JSON.stringify([getOrCreate(printed, document, () => print(document)), operation.name?.value, variables]);
  const records = batch ? batch.records : await openKey(context, text);
  if (!records || !context.caller) return execute();

  const run: KeyedRun = { records, positionInBatch: batch?.position ?? 0, fieldCount: 0, mayStoreReply: true };
  const part = partOf(run.positionInBatch, "reply");
  const known = records.outcomeOf(part);
  if (known !== undefined) return replyOf(known);

  context.keyedRun = run;
  const result = await execute();
  try {
    await records.claim();
    if (result.errors || !run.mayStoreReply) return result;
    const reply = JSON.stringify(result.data);
    await scope.rateLimits.spend(API_BUDGETS.replyBytes, sender, Buffer.byteLength(reply));
    const stored = await records.storeReply(part, reply);
    return stored === reply ? result : replyOf(stored);
  } catch (error) {
    // The change has committed, so the client must get its result even if there is no room or no database for a copy.
    if (asRefusal(error)) return result;
    throw error;
  } finally {
    records.refuseIfTaken();
  }
}
