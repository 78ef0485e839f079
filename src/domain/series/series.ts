import { randomUUID } from "node:crypto";
import { union } from "es-toolkit";
import type { z } from "zod";
import { badInput, conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import type { Series, Session } from "../../db/generated/client.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { placesFor, recordPlaces } from "../sessions/places.ts";
import { inviteCodeFor, newInviteCode, requireOwnerRights } from "../sessions/session-access.ts";
import { durationMinutes, hasOwnerRights } from "../sessions/session-facts.ts";
import { newSession } from "../sessions/session-fields.ts";
import { type Draft, draftOf, insertSession, removeSession, seriesWriteBy } from "../sessions/session-writes.ts";
import { memberIdsIn } from "./regulars.ts";
import { lockManagedSeries, lockRestOfSeries, type LockedSeries, requireSeries } from "./series-access.ts";
import { dateCount, nextSlots, repetition, slotOf, startsOfNewSeries } from "./series-dates.ts";

/** An action on a series locks all its dates. This is ten years of weeks. */
const MAX_DATES = 520;

export function createSeries(
  scope: Scope,
  input: z.input<typeof newSession>,
  repeat: z.input<typeof repetition>,
): Promise<Session[]> {
  const fields = parseInput(newSession, input);
  const { count, ...rule } = parseInput(repetition, repeat);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const draft = draftOf(scope, actor, fields);
    const starts = startsOfNewSeries(draft, repeat, scope.clock());
    const { publicId: seriesId } = await tx.series.create({
      data: {
        ...rule,
        publicId: randomUUID(),
        ownerId: actor.id,
        ownerTakesSeat: fields.ownerTakesSeat,
        visibility: draft.visibility,
        inviteCode: inviteCodeFor(draft.visibility),
        timeZone: draft.timeZone,
        anchorAt: draft.startsAt,
        anchorSlot: 0,
        lastSlot: count - 1,
      },
    });
    const sessions: Session[] = [];
    for (const [seriesSlot, startsAt] of starts.entries())
      sessions.push(await insertSession(tx, scope, seriesWriteBy(actor), { ...draft, startsAt, seriesId, seriesSlot }));
    return sessions;
  });
}

/** New dates copy the latest one that is on and has the series' visibility, so that no private text is made public. */
function patternOf({ series, dates }: LockedSeries): Omit<Draft, "startsAt" | "ownerId" | "roster"> {
  const alike = dates.filter(({ visibility }) => visibility === series.visibility);
  const latest = alike.findLast(({ isCancelled }) => !isCancelled) ?? alike.at(-1) ?? dates.at(-1);
  if (!latest) throw conflict("This series has no date left to copy.");
  const { title, description, location, capacity, guestsPerPlayer } = latest;
  return {
    title,
    description,
    location,
    capacity,
    guestsPerPlayer,
    gameId: String(latest.gameId),
    durationMinutes: durationMinutes(latest),
    visibility: latest.visibility === series.visibility ? series.visibility : "PRIVATE",
    timeZone: series.timeZone,
    cohostIds: series.cohostIds,
    seriesId: series.publicId,
  };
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
      data: { ownerId, lastSlot: Math.max(...slots.map(({ slot }) => slot)) },
    });

    const pattern = patternOf(locked);
    // Anyone may become a regular of a public series, so that must not lead into a private date.
    const regularIds = pattern.visibility === series.visibility ? await memberIdsIn(tx, series, "REGULAR") : [];
    const playerIds = union(series.ownerTakesSeat ? [ownerId] : [], regularIds);
    const places = placesFor(await lockActivePlayers(tx, playerIds), pattern.capacity);
    const removed = (await memberIdsIn(tx, series, "REMOVED")).map((playerId) => ({
      playerId,
      status: "REMOVED" as const,
    }));
    const sessions: Session[] = [];
    for (const { slot, startsAt } of slots) {
      const draft = { ...pattern, ownerId, startsAt, seriesSlot: slot, roster: [...places, ...removed] };
      const session = await insertSession(tx, scope, seriesWriteBy(actor), draft);
      await recordPlaces(tx, scope, session, places, actor);
      sessions.push(session);
    }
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
      ids.push(await removeSession(tx, scope, seriesWriteBy(actor), session));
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
    if (series.visibility === "PUBLIC") throw conflict("A public series has no invite code.");
    for (const session of dates) await recordEvent(tx, scope, "session.inviteCodeReset", { session });
    return tx.series.update({ where: { id: series.id }, data: { inviteCode: newInviteCode() } });
  });
}
