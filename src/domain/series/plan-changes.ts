import { difference, partition } from "es-toolkit";
import type { Series, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { requireHost } from "../sessions/session-access.ts";
import { canManage, isMoved } from "../sessions/session-facts.ts";
import { checkStart, type SessionChanges } from "../sessions/session-fields.ts";
import { checkFirstDate, isSameDay, shiftLike, type Start } from "./recurrence.ts";
import { requireSeries, type RestOfSeries } from "./series-access.ts";
import { layOut, requireRule, ruleOf, slotOf, startsFromSlot } from "./series-dates.ts";

// These work out which dates a change to a series touches, and where each goes. An action and its preview share them.

export interface Plan {
  target: Target;
  move: Move;
}

export interface Target {
  series: Series;
  from: Session;
  /** Holds `from`, and the later dates that the actor manages. */
  dates: Session[];
  untouched: Session[];
}

/** Says where each date goes, and from where the series counts its new ones. */
export interface Move extends Pick<Series, "anchorAt" | "anchorSlot"> {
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

export function planUpdate(actor: Player, rest: RestOfSeries, changes: SessionChanges, now: Date): Plan {
  const target = targetOf(actor, rest);
  const { series, from } = target;
  const { startsAt = from.startsAt, timeZone } = changes;
  if (isMoved(from, { startsAt })) checkStart(startsAt, now);
  // A difference in days would take these dates off their weekday, or off the month's end.
  const needsRule = series.monthlyOn !== "DAY_OF_MONTH" && !isSameDay(from, { ...from, startsAt });
  return { target, move: (needsRule ? moveByRule : moveByDifference)(target, startsAt, timeZone) };
}

export function planReschedule(actor: Player, rest: RestOfSeries, changes: SessionChanges, now: Date): Plan {
  const target = targetByRule(actor, rest, now);
  const { startsAt = target.from.startsAt, timeZone } = changes;
  if (isMoved(target.from, { startsAt })) checkStart(startsAt, now);
  return { target, move: moveByRule(target, startsAt, timeZone) };
}
