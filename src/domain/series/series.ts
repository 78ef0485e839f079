import { pick, union } from "es-toolkit";
import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import type { Series, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { withoutBlocks } from "../blocks/block-rules.ts";
import { actorIn, recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { bookingsFor, recordBookings } from "../sessions/bookings.ts";
import { inviteCodeFor, newInviteCode } from "../sessions/invite-codes.ts";
import { requireOwnerRights } from "../sessions/session-access.ts";
import { hasOwnerRights, hostIdsOf } from "../sessions/session-facts.ts";
import { newSession, type NewSession } from "../sessions/session-fields.ts";
import { draftOf, insertSessions, removeSession, type NewDate } from "../sessions/session-writes.ts";
import { SERIES_ACTION, type SessionWrite } from "../sessions/sessions.events.ts";
import { patternColumns, patternOf } from "./pattern.ts";
import type { Rule } from "./recurrence.ts";
import { memberIdsIn } from "./regulars.ts";
import { lockManagedSeries, lockRestOfSeries, requireSeries } from "./series-access.ts";
import { dateCount, nextSlots, repetition, slotOf, startsOfNewSeries } from "./series-dates.ts";

/** An action on a series locks all its dates. This is ten years of weeks. */
export const MAX_DATES = 520;

/** Says where a series' dates fall. */
export type Schedule = Rule & Pick<Series, "anchorAt" | "anchorSlot" | "lastSlot">;

/** Inserts a series of the actor's with its first dates, and returns those in their order. */
export async function insertSeries(
  tx: Transaction,
  scope: Scope,
  write: SessionWrite,
  fields: NewSession,
  schedule: Schedule,
  dates: NewDate[],
): Promise<Session[]> {
  const draft = draftOf(scope, actorIn(tx), fields);
  const { id, publicId: seriesId } = await tx.series.create({
    data: {
      ...schedule,
      ...(await patternColumns(tx, {}, fields)),
      publicId: randomUUID(),
      ownerId: draft.ownerId,
      ownerTakesSeat: fields.ownerTakesSeat,
      visibility: draft.visibility,
      inviteCode: inviteCodeFor(draft.visibility),
      timeZone: draft.timeZone,
    },
  });
  await recordEvent(tx, scope, "series.created", { seriesId: id });
  const isOpenedBySeries = draft.visibility === "PRIVATE";
  return insertSessions(tx, scope, write, { ...draft, seriesId, isOpenedBySeries }, dates);
}

export function createSeries(
  scope: Scope,
  input: z.input<typeof newSession>,
  repeat: z.input<typeof repetition>,
): Promise<Session[]> {
  const fields = parseInput(newSession, input);
  const { count, ...rule } = parseInput(repetition, repeat);
  return inPlayerTransaction(scope, (tx, actor) => {
    const first = draftOf(scope, actor, fields);
    const starts = startsOfNewSeries(first, repeat, scope.clock());
    const schedule = { ...rule, anchorAt: first.startsAt, anchorSlot: 0, lastSlot: count - 1 };
    const dates = starts.map((startsAt, seriesSlot) => ({ startsAt, seriesSlot }));
    return insertSeries(tx, scope, SERIES_ACTION, fields, schedule, dates);
  });
}

export function extendSeries(scope: Scope, id: string, input: z.input<typeof dateCount>): Promise<Session[]> {
  const { count } = parseInput(dateCount, input);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockManagedSeries(tx, actor, id);
    const { series } = locked;
    if (locked.dates.length + count > MAX_DATES)
      throw badInput("count", `must not give the series more than ${MAX_DATES} dates. Begin a new one`);
    const slots = nextSlots(series, input, scope.clock());
    const ownerId = series.ownerId ?? actor.id;
    await tx.series.update({
      where: { id: series.id },
      data: { ownerId, lastSlot: Math.max(...slots.map(({ seriesSlot }) => seriesSlot)) },
    });

    await recordEvent(tx, scope, "series.changed", { seriesId: series.id });

    const pattern = patternOf(series);
    const regularIds = await withoutBlocks(tx, await memberIdsIn(tx, series, "REGULAR"), hostIdsOf(series));
    const playerIds = union(series.ownerTakesSeat ? [ownerId] : [], regularIds);
    const bookings = bookingsFor(await lockActivePlayers(tx, playerIds), pattern.capacity);
    const removed = (await memberIdsIn(tx, series, "REMOVED")).map((playerId) => ({
      playerId,
      status: "REMOVED" as const,
    }));
    const draft = {
      ...pattern,
      ...pick(series, ["visibility", "timeZone", "cohostIds"]),
      ownerId,
      seriesId: series.publicId,
      isOpenedBySeries: series.visibility === "PRIVATE",
      roster: [...bookings, ...removed],
    };
    const sessions = await insertSessions(tx, scope, SERIES_ACTION, draft, slots);
    for (const session of sessions) await recordBookings(tx, scope, session, bookings, actor);
    return sessions;
  });
}

export function deleteSeries(scope: Scope, fromId: string): Promise<number[]> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { series: found, from, later } = await lockRestOfSeries(tx, actor, fromId);
    requireOwnerRights(actor, from);
    const series = requireSeries(found);
    const ids: number[] = [];
    for (const session of [from, ...later].filter((date) => hasOwnerRights(actor, date)))
      ids.push(await removeSession(tx, scope, SERIES_ACTION, session));
    // The series now ends earlier, and an extension continues from there.
    const { _max: kept } = await tx.session.aggregate({
      where: { seriesId: series.publicId },
      _max: { seriesSlot: true },
    });
    const lastSlot = Math.max(slotOf(from) - 1, kept.seriesSlot ?? 0);
    await tx.series.updateMany({ where: { id: series.id }, data: { lastSlot } });
    return ids;
  });
}

export function resetSeriesInviteCode(scope: Scope, id: string): Promise<Series> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { series, dates } = await lockManagedSeries(tx, actor, id);
    if (series.visibility === "PUBLIC") throw conflict("NOT_PRIVATE", "A public series has no invite code.");
    for (const session of dates) await recordEvent(tx, scope, "session.inviteCodeReset", { session });
    await recordEvent(tx, scope, "series.changed", { seriesId: series.id });
    return tx.series.update({ where: { id: series.id }, data: { inviteCode: newInviteCode() } });
  });
}
