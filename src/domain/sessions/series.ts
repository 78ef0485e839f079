import { randomUUID } from "node:crypto";
import { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { between, type Nullable, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { queryIn } from "../../db/run-sql.ts";
import type { Player } from "../core/player.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { occurrences, shiftLike } from "./recurrence.ts";
import { lockManagedSession } from "./session-access.ts";
import { canManageSession } from "./session-facts.ts";
import { checkStart, isTooFarAhead, MAX_YEARS_AHEAD, newSession, sessionChanges } from "./session-fields.ts";
import { changeSession, insertSession, removeSession, seriesWriteBy } from "./session-writes.ts";
import { selectAndLockSeriesOf } from "./sessions.sql.ts";

export const MAX_OCCURRENCES = 104;

export const repetition = z.strictObject({
  unit: z.enum(["DAY", "WEEK", "MONTH"]),
  every: between(1, 365),
  count: between(1, MAX_OCCURRENCES),
});

export function createSeries(
  scope: Scope,
  input: z.input<typeof newSession>,
  repeat: z.input<typeof repetition>,
): Promise<Session[]> {
  const fields = parseInput(newSession, input);
  const { unit, every, count } = parseInput(repetition, repeat);
  const now = scope.clock();
  checkStart(fields.startsAt ?? now, now);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const draft = {
      ...fields,
      startsAt: fields.startsAt ?? now,
      timeZone: fields.timeZone ?? actor.timeZone,
      seriesId: randomUUID(),
      isMonthly: unit === "MONTH",
    };
    const sessions: Session[] = [];
    for (const startsAt of occurrences(draft, unit, every)) {
      if (isTooFarAhead(startsAt, now))
        throw badInput("count", `must let the series end within ${MAX_YEARS_AHEAD} years`);
      if (sessions.push(await insertSession(tx, scope, seriesWriteBy(actor), { ...draft, startsAt })) === count) break;
    }
    return sessions;
  });
}

/** Locks this occurrence and the later ones, and returns those that the actor manages, in order of start. */
async function lockRestOfSeries(tx: Transaction, actor: Player, id: string): Promise<[Session, ...Session[]]> {
  const series = await queryIn(tx, selectAndLockSeriesOf(parseId("Session", id)));
  const from = await lockManagedSession(tx, actor, id);
  if (from.seriesId === null) throw conflict("This session is not part of a series.");
  const byStart = (one: Session, other: Session): number =>
    one.startsAt.getTime() - other.startsAt.getTime() || one.id - other.id;
  return [
    from,
    ...series.filter((session) => byStart(session, from) > 0 && canManageSession(actor, session)).sort(byStart),
  ];
}

export function updateSeries(
  scope: Scope,
  fromId: string,
  input: Nullable<z.input<typeof sessionChanges>>,
): Promise<Session[]> {
  const changes = parseInput(sessionChanges, input);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const [from, ...later] = await lockRestOfSeries(tx, actor, fromId);
    const to = await changeSession(tx, scope, seriesWriteBy(actor), from, changes);
    const sessions = [to];
    for (const session of later) {
      // An occurrence with a zone of its own is shifted on that zone's clock, unless the change sets a zone for all.
      const timeZone = changes.timeZone ? from.timeZone : session.timeZone;
      const target = { startsAt: to.startsAt, timeZone: changes.timeZone ?? timeZone };
      const startsAt = shiftLike({ ...session, timeZone }, { ...from, timeZone }, target);
      sessions.push(await changeSession(tx, scope, seriesWriteBy(actor), session, { ...changes, startsAt }));
    }
    return sessions;
  });
}

export function deleteSeries(scope: Scope, fromId: string): Promise<number[]> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const ids: number[] = [];
    for (const session of await lockRestOfSeries(tx, actor, fromId))
      ids.push(await removeSession(tx, scope, seriesWriteBy(actor), session));
    return ids;
  });
}
