import { defaultFieldResolver, isObjectType, type GraphQLField, type GraphQLSchema } from "graphql";
import { conflict, Refusal, type ErrorCode } from "../../common/errors.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { isLostRace, partOf, type KeyRecords } from "../../domain/idempotency/key-records.ts";
import type { Context, KeyedRun } from "../context.ts";
import { fromReferences, toReferences } from "./references.ts";

type Field = GraphQLField<unknown, Context>;

/** This is stored as JSON for each mutation field. It is empty if the field succeeded and its result was not kept. */
interface Outcome {
  result?: unknown;
  /** One that 0.2.0 stored has no reason. */
  refusal?: Pick<Refusal, "code" | "message" | "details"> & { reason?: string };
}

/** These say nothing about the request itself, so a repeat tries again. */
const PASSING_REFUSALS: ErrorCode[] = ["RATE_LIMITED", "UNAVAILABLE", "UNAUTHENTICATED"];

function replay(scope: Scope, field: Field, stored: string): Promise<unknown> {
  const { result, refusal } = JSON.parse(stored) as Outcome;
  if (refusal) throw new Refusal(refusal.code, refusal.reason ?? refusal.code, refusal.message, refusal.details);
  if (result !== undefined) return fromReferences(scope, field.type, result);
  throw conflict(
    "ALREADY_DONE",
    "An earlier request with this Idempotency-Key did this, and its result cannot be shown again.",
  );
}

function textOf(outcome: Outcome): string {
  return JSON.stringify(outcome);
}

/** Requests with one key may all run the field at once. Only one can commit its record, and the others replay it. */
async function runOnce(
  records: KeyRecords,
  part: string,
  scope: Scope,
  field: Field,
  resolve: () => unknown,
): Promise<unknown> {
  records.refuseIfTaken();
  const known = records.outcomeOf(part);
  if (known !== undefined) return replay(scope, field, known);

  scope.beforeCommit = (tx, result) => {
    const outcome = field.extensions.isSecret ? {} : { result: toReferences(field.type, result) };
    records.storeWithChange(tx, part, textOf(outcome));
  };
  try {
    const result = await resolve();
    // A mutation that has no `inPlayerTransaction` can be recorded only now.
    await records.storeOrFindEarlier(part, textOf({}));
    return result;
  } catch (error) {
    let earlier: string | undefined;
    if (error instanceof Refusal && !PASSING_REFUSALS.includes(error.code)) {
      const { code, reason, message, details } = error;
      earlier = await records.storeOrFindEarlier(part, textOf({ refusal: { code, reason, message, details } }));
    } else {
      await records.reload();
      earlier = records.outcomeOf(part);
    }
    if (earlier !== undefined) return replay({ ...scope, loaded: new Map() }, field, earlier);
    // The race was for the claim alone, so this part has yet to run.
    if (isLostRace(error)) return runOnce(records, part, scope, field, resolve);
    throw error;
  }
}

/** Puts `around` in front of the field's resolver, for the requests that have a key. */
function whenKeyed(field: Field, around: (run: KeyedRun, resolve: () => unknown, scope: Scope) => unknown): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  field.resolve = (source, args, context, info) => {
    const next = (): unknown => resolve(source, args, context, info);
    return context.keyedRun ? around(context.keyedRun, next, context.scope) : next();
  };
}

function keepOutOfReply(run: KeyedRun, resolve: () => unknown): unknown {
  const value = resolve();
  if (value !== null) run.mayStoreReply = false;
  return value;
}

/** Makes each mutation field run once for each `Idempotency-Key`. Public ones, such as `logIn`, run every time. */
export function recordMutations(schema: GraphQLSchema): void {
  for (const field of Object.values<Field>(schema.getMutationType()?.getFields() ?? {})) {
    if (field.extensions.isPublic) whenKeyed(field, keepOutOfReply);
    else
      whenKeyed(field, (run, resolve, scope) =>
        runOnce(run.records, partOf(run.positionInBatch, run.fieldCount++), scope, field, resolve),
      );
  }
  const types = Object.values(schema.getTypeMap()).filter(isObjectType);
  for (const field of types.flatMap((type) => Object.values<Field>(type.getFields())))
    if (field.extensions.isSecret) whenKeyed(field, keepOutOfReply);
}
