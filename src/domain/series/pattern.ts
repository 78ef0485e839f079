import { omit } from "es-toolkit";
import { withoutUndefined } from "../../common/input.ts";
import type { Prisma, Series } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { checkRelated, type NewSession, type SessionChanges } from "../sessions/session-fields.ts";
import { lockGameIfAny } from "../sessions/session-writes.ts";

/** A series has columns of its own for these. */
const OWN_COLUMNS = ["startsAt", "timeZone", "visibility", "ownerTakesSeat"] as const;

/**
 * Holds what the new dates of a series begin with: every other field of a session. It is never read from a date, which
 * may be private or someone else's.
 */
export type Pattern = Omit<NewSession, (typeof OWN_COLUMNS)[number]>;

export function patternOf({ gameId, pattern }: Series): Pattern {
  return { ...(pattern as Omit<Pattern, "gameId">), gameId: gameId === null ? null : String(gameId) };
}

/** Returns the columns that store the pattern, with these fields changed. */
export async function patternColumns(
  tx: Transaction,
  before: Partial<Pattern>,
  changes: NewSession | SessionChanges,
): Promise<{ gameId: number | null; pattern: Prisma.InputJsonObject }> {
  const fields = { ...before, ...omit(withoutUndefined(changes as NewSession), OWN_COLUMNS) };
  checkRelated(fields);
  return { gameId: await lockGameIfAny(tx, fields.gameId), pattern: omit(fields, ["gameId"]) };
}
