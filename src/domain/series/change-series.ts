import { omit } from "es-toolkit";
import type { z } from "zod";
import { badInput, notFound } from "../../common/errors.ts";
import { parseInput, type Nullable } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { logSideEffects } from "../core/change-log.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { inviteCodeFor } from "../sessions/invite-codes.ts";
import { findSession, isOpenToSeries } from "../sessions/session-access.ts";
import { canManage, hasEnded } from "../sessions/session-facts.ts";
import { sessionChanges, type SessionChanges } from "../sessions/session-fields.ts";
import { changeSession } from "../sessions/session-writes.ts";
import { SERIES_ACTION } from "../sessions/sessions.events.ts";
import { patternColumns, patternOf } from "./pattern.ts";
import { planReschedule, planUpdate, type Move, type Plan, type Target } from "./plan-changes.ts";
import { forEachDate, inOrderOfStart, lockRestOfSeries, splitAt } from "./series-access.ts";
import { seriesOfSession } from "./series-reads.ts";

type ChangesInput = Nullable<z.input<typeof sessionChanges>>;

export interface DateChange {
  session: Session;
  startsAt: Date;
  keepsVisibility: boolean;
}

/** A later date that is private by itself keeps to its own guests, whatever becomes of the series. */
function keepsVisibility({ from }: Target, date: Session): boolean {
  return date.id !== from.id && !isOpenToSeries(date);
}

/** Makes the same changes to the series itself, which hands them on to its new dates. */
async function changePattern(
  tx: Transaction,
  now: Date,
  target: Target,
  changes: SessionChanges,
  { anchorAt, anchorSlot }: Move,
): Promise<void> {
  const { series, dates, untouched } = target;
  // The series' code and its list of regulars stay private for as long as an earlier coming date needs them.
  const staysPrivate = untouched.some(
    (date) => date.isOpenedBySeries && date.visibility === "PRIVATE" && !hasEnded(date, now),
  );
  const visibility = staysPrivate ? "PRIVATE" : (changes.visibility ?? series.visibility);
  await tx.series.update({
    where: { id: series.id },
    data: {
      ...(await patternColumns(tx, patternOf(series), changes)),
      visibility,
      inviteCode: inviteCodeFor(visibility, series.inviteCode),
      timeZone: changes.timeZone ?? series.timeZone,
      anchorAt,
      anchorSlot,
    },
  });
  if (visibility === "PUBLIC") {
    const where = { seriesId: series.publicId, isOpenedBySeries: true };
    await tx.session.updateMany({ where, data: { isOpenedBySeries: false } });
  } else if (changes.visibility === "PRIVATE") {
    const ids = dates.filter((date) => !keepsVisibility(target, date)).map(({ id }) => id);
    const where = { id: { in: ids }, ownerId: series.ownerId };
    await tx.session.updateMany({ where, data: { isOpenedBySeries: true } });
  }
}

async function changeDates(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  { target, move }: Plan,
  changes: SessionChanges,
): Promise<Session[]> {
  if (canManage(actor, target.series)) {
    await changePattern(tx, scope.clock(), target, changes, move);
    await recordEvent(tx, scope, "series.changed", { seriesId: target.series.id });
    if (changes.visibility && changes.visibility !== target.series.visibility) {
      const cause = { actorId: actor.id, at: scope.clock(), heldFor: null, ids: [target.series.id] };
      logSideEffects(tx, scope, "Series", changes.visibility === "PUBLIC" ? "shown" : "hidden", cause);
    }
  }
  return forEachDate(scope, target.dates, (date) => {
    const own = keepsVisibility(target, date) ? omit(changes, ["visibility"]) : changes;
    return changeSession(tx, scope, SERIES_ACTION, date, { ...own, startsAt: move.startOf(date) });
  });
}

export function updateSeries(scope: Scope, fromId: string, input: ChangesInput): Promise<Session[]> {
  const changes = parseInput(sessionChanges, input);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const plan = planUpdate(actor, await lockRestOfSeries(tx, actor, fromId), changes, scope.clock());
    return changeDates(tx, scope, actor, plan, changes);
  });
}

export function rescheduleSeries(
  scope: Scope,
  fromId: string,
  startsAt: Date,
  input?: ChangesInput | null,
): Promise<Session[]> {
  const changes = parseInput(sessionChanges, input ?? {});
  if (changes.startsAt) throw badInput("input", "must not hold startsAt, which is an argument of its own");
  return inPlayerTransaction(scope, async (tx, actor) => {
    const rest = await lockRestOfSeries(tx, actor, fromId);
    return changeDates(tx, scope, actor, planReschedule(actor, rest, { ...changes, startsAt }, scope.clock()), changes);
  });
}

/** Returns each date that `rescheduleSeries` would change, or without `byRule` each that `updateSeries` would. */
export async function previewSeriesChange(
  scope: Scope,
  fromId: string,
  { startsAt, byRule }: { startsAt?: Date | null; byRule: boolean },
): Promise<DateChange[]> {
  const from = await findSession(scope, fromId, null);
  if (!from) throw notFound("session");
  const series = await seriesOfSession(scope, from);
  const dates = series ? await scope.db.client.session.findMany({ where: { seriesId: series.publicId } }) : [];
  const rest = splitAt(from, series, inOrderOfStart(dates));
  const plan = byRule ? planReschedule : planUpdate;
  const { target, move } = plan(actorOf(scope), rest, { startsAt: startsAt ?? from.startsAt }, scope.clock());
  return target.dates.map((session) => ({
    session,
    startsAt: move.startOf(session),
    keepsVisibility: keepsVisibility(target, session),
  }));
}

export async function previewReschedule(scope: Scope, fromId: string, startsAt: Date): Promise<Date[]> {
  return (await previewSeriesChange(scope, fromId, { startsAt, byRule: true })).map((change) => change.startsAt);
}
