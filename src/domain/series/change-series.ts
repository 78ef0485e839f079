import type { z } from "zod";
import { badInput, notFound } from "../../common/errors.ts";
import { type Nullable, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Series, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { findSession, inviteCodeFor, requireHost } from "../sessions/session-access.ts";
import { canManage, isMoved } from "../sessions/session-facts.ts";
import { checkStart, type SessionChanges, sessionChanges } from "../sessions/session-fields.ts";
import { changeSession, seriesWriteBy } from "../sessions/session-writes.ts";
import { isSameDay, shiftLike, type Start } from "./recurrence.ts";
import {
  datesAfter,
  forEachDate,
  inOrderOfStart,
  lockRestOfSeries,
  requireSeries,
  type RestOfSeries,
} from "./series-access.ts";
import { layOut, requireRule, ruleOf, slotOf, startsFromSlot } from "./series-dates.ts";
import { seriesOfSession } from "./series-reads.ts";

type ChangesInput = Nullable<z.input<typeof sessionChanges>>;

interface Target {
  series: Series;
  from: Session;
  /** Holds `from`, and the later dates that the actor manages. */
  dates: Session[];
}

/** Says where each date goes, and from where the series counts its new ones. */
interface Move extends Pick<Series, "anchorAt" | "anchorSlot"> {
  startOf(date: Session): Date;
}

function targetOf(actor: Player, { series, from, later }: RestOfSeries): Target {
  requireHost(actor, from);
  return { series: requireSeries(series), from, dates: [from, ...later.filter((date) => canManage(actor, date))] };
}

function moveByRule({ series, from }: Target, startsAt: Date, timeZone = series.timeZone): Move {
  return {
    startOf: layOut(from, { startsAt, timeZone }, requireRule(series)),
    anchorAt: startsAt,
    anchorSlot: slotOf(from),
  };
}

function moveByDifference({ series, from }: Target, startsAt: Date, newZone?: string): Move {
  function shift(start: Start): Date {
    // A date with a zone of its own is shifted on that zone's clock, unless the change sets a zone for all.
    const timeZone = newZone ? from.timeZone : start.timeZone;
    const own = { startsAt: start.startsAt, timeZone, isMonthly: series.unit === "MONTH" };
    return shiftLike(own, { ...from, timeZone }, { startsAt, timeZone: newZone ?? timeZone });
  }
  const rule = ruleOf(series);
  // A monthly anchor could be shifted onto a shorter month's last day, so it stays where nothing moves.
  const anchorSlot = rule && isMoved(from, { startsAt }) ? series.lastSlot : series.anchorSlot;
  const anchorAt = rule ? startsFromSlot(series, rule, anchorSlot).next().value : series.anchorAt;
  return {
    startOf: (date) => (date.id === from.id ? startsAt : shift(date)),
    anchorAt: shift({ startsAt: anchorAt, timeZone: series.timeZone }),
    anchorSlot,
  };
}

async function changeDates(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  { series, dates }: Target,
  changes: SessionChanges,
  move: Move,
): Promise<Session[]> {
  const sessions = await forEachDate(scope, dates, (date) =>
    changeSession(tx, scope, seriesWriteBy(actor), date, { ...changes, startsAt: move.startOf(date) }),
  );
  if (canManage(actor, series)) {
    const { visibility = series.visibility, timeZone = series.timeZone } = changes;
    const inviteCode = inviteCodeFor(visibility, series.inviteCode);
    const { anchorAt, anchorSlot } = move;
    await tx.series.update({
      where: { id: series.id },
      data: { visibility, inviteCode, timeZone, anchorAt, anchorSlot },
    });
  }
  return sessions;
}

export function updateSeries(scope: Scope, fromId: string, input: ChangesInput): Promise<Session[]> {
  const changes = parseInput(sessionChanges, input);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const target = targetOf(actor, await lockRestOfSeries(tx, actor, fromId));
    const { series, from } = target;
    const { startsAt = from.startsAt, timeZone } = changes;
    if (isMoved(from, { startsAt })) checkStart(startsAt, scope.clock());
    // A difference in days would take these dates off their weekday, or off the month's end.
    const needsRule = series.monthlyOn !== "DAY_OF_MONTH" && !isSameDay(from, { ...from, startsAt });
    const move = (needsRule ? moveByRule : moveByDifference)(target, startsAt, timeZone);
    return changeDates(tx, scope, actor, target, changes, move);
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
    const target = targetOf(actor, await lockRestOfSeries(tx, actor, fromId));
    return changeDates(tx, scope, actor, target, changes, moveByRule(target, startsAt, changes.timeZone));
  });
}

export async function previewReschedule(scope: Scope, fromId: string, startsAt: Date): Promise<Date[]> {
  const from = await findSession(scope, fromId, null);
  if (!from) throw notFound("session");
  const series = await seriesOfSession(scope, from);
  const dates = series ? await scope.db.client.session.findMany({ where: { seriesId: series.publicId } }) : [];
  const target = targetOf(actorOf(scope), { series, from, later: datesAfter(from, inOrderOfStart(dates)) });
  if (isMoved(from, { startsAt })) checkStart(startsAt, scope.clock());
  const move = moveByRule(target, startsAt);
  return target.dates.map((date) => move.startOf(date));
}
