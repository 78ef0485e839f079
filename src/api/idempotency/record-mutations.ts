import { defaultFieldResolver, type GraphQLField, type GraphQLSchema, isObjectType } from "graphql";
import { conflict, type ErrorCode, Refusal } from "../../common/errors.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Context, KeyedRun } from "../core/context.ts";
import { fromReferences, toReferences } from "./references.ts";

type Field = GraphQLField<unknown, Context>;

/** This is stored as JSON for each mutation field. */
type Outcome = { result: unknown } | { refusal: Pick<Refusal, "code" | "message" | "details"> } | { isSecret: true };

/** These say nothing about the request itself, so a repeat tries again. */
const PASSING_REFUSALS: ErrorCode[] = ["RATE_LIMITED", "UNAVAILABLE", "UNAUTHENTICATED"];

function replay(scope: Scope, field: Field, stored: string): Promise<unknown> {
  const outcome = JSON.parse(stored) as Outcome;
  if ("result" in outcome) return fromReferences(scope, field.type, outcome.result);
  if ("refusal" in outcome) throw new Refusal(outcome.refusal.code, outcome.refusal.message, outcome.refusal.details);
  throw conflict("An earlier request with this Idempotency-Key did this, and its secret cannot be shown again.");
}

function textOf(outcome: Outcome): string {
  return JSON.stringify(outcome);
}

/** Requests with one key may all run the field at once. Only one can commit its record, and the others replay it. */
async function runOnce(run: KeyedRun, scope: Scope, field: Field, resolve: () => unknown): Promise<unknown> {
  const { records } = run;
  const part = run.fieldCount++;
  const known = records.outcomeOf(part);
  if (known !== undefined) return replay(scope, field, known);

  scope.beforeCommit = (tx, result) => {
    const outcome = field.extensions.isSecret
      ? { isSecret: true as const }
      : { result: toReferences(field.type, result) };
    return records.storeWithChange(tx, part, textOf(outcome));
  };
  try {
    return await resolve();
  } catch (error) {
    let earlier: string | undefined;
    if (error instanceof Refusal && !PASSING_REFUSALS.includes(error.code)) {
      const { code, message, details } = error;
      earlier = await records.storeOrFindEarlier(part, textOf({ refusal: { code, message, details } }));
    } else {
      await records.reload();
      earlier = records.outcomeOf(part);
    }
    if (earlier === undefined) throw error;
    return replay({ ...scope, loaded: new Map() }, field, earlier);
  }
}

/** Makes each mutation field run once for each `Idempotency-Key`, and each `@Secret()` field keep its reply unstored. */
export function recordMutations(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values<Field>(type.getFields())) {
      const isRecorded = type === schema.getMutationType() && !field.extensions.isPublic;
      if (!isRecorded && !field.extensions.isSecret) continue;
      const resolve = field.resolve ?? defaultFieldResolver;
      field.resolve = (source, args, context, info) => {
        const run = context.keyedRun;
        const next = (): unknown => resolve(source, args, context, info);
        if (!run) return next();
        const value = isRecorded ? runOnce(run, context.scope, field, next) : next();
        if (field.extensions.isSecret && value !== null) run.hasSecret = true;
        return value;
      };
    }
  }
}
