import { difference, partition } from "es-toolkit";
import type { z } from "zod";
import { badInput, notFound } from "../../common/errors.ts";
import { type Nullable, parseInput } from "../../common/input.ts";
import type { Transaction } from "../../db/database.ts";
import type { Series, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { findSession, inviteCodeFor, requireHost } from "../sessions/session-access.ts";
import { canManage, hasEnded, isMoved } from "../sessions/session-facts.ts";
import { checkStart, type SessionChanges, sessionChanges } from "../sessions/session-fields.ts";
import { changeSession, seriesWriteBy } from "../sessions/session-writes.ts";
import { checkFirstDate, isSameDay, shiftLike, type Start } from "./recurrence.ts";
import {
  forEachDate,
  inOrderOfStart,
  lockRestOfSeries,
  requireSeries,
  type RestOfSeries,
  splitAt,
} from "./series-access.ts";
import { layOut, requireRule, ruleOf, slotOf, startsFromSlot } from "./series-dates.ts";
import { seriesOfSession } from "./series-reads.ts";

type ChangesInput = Nullable<z.input<typeof sessionChanges>>;

interface Target {
  series: Series;
  from: Session;
  /** Holds `from`, and the later dates that the actor manages. */
  dates: Session[];
  untouched: Session[];
}

/** Says where each date goes, and from where the series counts its new ones. */
interface Move extends Pick<Series, "anchorAt" | "anchorSlot"> {
  startOf(date: Session): Date;
}

function targetOf(actor: Player, { series, from, earlier, later }: RestOfSeries): Target {
  requireHost(actor, from);
  const dates = later.filter((date) => canManage(actor, date));
  return {
    series: requireSeries(series),
    from,
    dates: [from, ...dates],
    untouched: [...earlier, ...difference(later, dates)],
  };
}

/** If `from` was moved past some coming dates, they still follow it in the rule, and so are laid out too. */
function targetByRule(actor: Player, rest: RestOfSeries, now: Date): Target {
  const isOvertaken = (date: Session): boolean => slotOf(date) > slotOf(rest.from) && date.startsAt > now;
  const [overtaken, earlier] = partition(rest.earlier, isOvertaken);
  return targetOf(actor, { ...rest, earlier, later: [...overtaken, ...rest.later] });
}

function moveByRule({ series, from }: Target, startsAt: Date, timeZone = series.timeZone): Move {
  const rule = requireRule(series);
  const byRule = startsFromSlot(series, rule, slotOf(from)).next().value;
  // A start that a change of the clocks pushed forward must not become the time of the whole series.
  const keepsAnchor = timeZone === series.timeZone && !isMoved({ startsAt: byRule }, { startsAt });
  if (!keepsAnchor) checkFirstDate({ startsAt, timeZone }, rule);
  const { anchorAt, anchorSlot } = keepsAnchor ? series : { anchorAt: startsAt, anchorSlot: slotOf(from) };
  const starts = startsFromSlot({ ...series, timeZone, anchorAt, anchorSlot }, rule, slotOf(from));
  return { startOf: layOut(from, starts), anchorAt, anchorSlot };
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
  { series, dates, untouched }: Target,
  changes: SessionChanges,
  move: Move,
): Promise<Session[]> {
  const sessions = await forEachDate(scope, dates, (date) =>
    changeSession(tx, scope, seriesWriteBy(actor), date, { ...changes, startsAt: move.startOf(date) }),
  );
  if (canManage(actor, series)) {
    const { timeZone = series.timeZone } = changes;
    // The series' link and its list of regulars stay private for as long as an earlier coming date does.
    const keepsPrivateDate = untouched.some((date) => date.visibility === "PRIVATE" && !hasEnded(date, scope.clock()));
    const staysPrivate = series.visibility === "PRIVATE" && keepsPrivateDate;
    const visibility = staysPrivate ? "PRIVATE" : (changes.visibility ?? series.visibility);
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
    const target = targetByRule(actor, await lockRestOfSeries(tx, actor, fromId), scope.clock());
    return changeDates(tx, scope, actor, target, changes, moveByRule(target, startsAt, changes.timeZone));
  });
}

export async function previewReschedule(scope: Scope, fromId: string, startsAt: Date): Promise<Date[]> {
  const from = await findSession(scope, fromId, null);
  if (!from) throw notFound("session");
  const series = await seriesOfSession(scope, from);
  const dates = series ? await scope.db.client.session.findMany({ where: { seriesId: series.publicId } }) : [];
  const target = targetByRule(actorOf(scope), splitAt(from, series, inOrderOfStart(dates)), scope.clock());
  if (isMoved(from, { startsAt })) checkStart(startsAt, scope.clock());
  const move = moveByRule(target, startsAt);
  return target.dates.map((date) => move.startOf(date));
}
