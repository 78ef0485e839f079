import { omit } from "es-toolkit";
import ICAL from "ical.js";
import { Refusal } from "../../common/errors.ts";
import { CALENDAR_LIMITS, requireAtMost } from "../limits.ts";
import { unreadable } from "../reading/table.ts";
import { dayOf, type WallTime } from "./wall-times.ts";

/** This is an RRULE as jCal has it. Each part whose name begins with `by` is a value or a list of them. */
export interface FileRule {
  freq?: string;
  interval?: number;
  count?: number;
  until?: string;
  [part: string]: unknown;
}

export function partOf(rule: FileRule, name: string): string[] {
  return [rule[name] ?? []].flat().map(String);
}

export function partNames(rule: FileRule): string[] {
  return Object.keys(rule).filter((name) => name.startsWith("by"));
}

/** The library would silently give wrong dates for these. */
function isUnsupported(rule: FileRule): boolean {
  const picksByPosition = "byday" in rule && !("bymonthday" in rule) && /MONTHLY|YEARLY/.test(rule.freq ?? "");
  const isOtherCalendar = "rscale" in rule && rule.rscale !== "GREGORIAN";
  return "byweekno" in rule || ("bysetpos" in rule && !picksByPosition) || isOtherCalendar;
}

/** The library moves a day that a month lacks into the next month, and never checks the first time that it gives. */
function isOnRulesDay({ month, day, year }: ICAL.Time, rule: FileRule, start: ICAL.Time): boolean {
  const [months, days] = [partOf(rule, "bymonth").map(Number), partOf(rule, "bymonthday").map(Number)];
  if (rule.freq === "YEARLY" && !["byday", "bymonthday", "byyearday"].some((name) => name in rule))
    days.push(start.day);
  const fromEnd = day - ICAL.Time.daysInMonth(month, year) - 1;
  return (
    (months.length === 0 || months.includes(month)) &&
    (days.length === 0 || days.includes(day) || days.includes(fromEnd))
  );
}

/** Follows the rules of one file, within its limits. */
export class RuleWalker {
  private steps = 0;

  /** Lists the times that a rule gives from `start` to `last`. The rule's own COUNT and UNTIL are left to the caller. */
  walk(rule: FileRule, start: WallTime, last: WallTime, max = Infinity): WallTime[] {
    if (!rule.freq || isUnsupported(rule)) throw unreadable("It repeats by a rule that cannot be followed.");
    if ((rule.interval ?? 1) > CALENDAR_LIMITS.ruleInterval)
      throw unreadable(
        `Its rule skips more than ${CALENDAR_LIMITS.ruleInterval} days, weeks or other units at a time.`,
      );
    const [dtstart, until] = [start, last].map((wall) => ICAL.Time.fromDateTimeString(wall)) as [ICAL.Time, ICAL.Time];
    const walls: WallTime[] = [];
    try {
      // The library miscounts a monthly rule that names its months, so `isOnRulesDay` picks those instead.
      const parts = omit(rule, rule.freq === "YEARLY" ? ["count"] : ["count", "bymonth"]);
      const recur = ICAL.Recur.fromData({ ...parts, until });
      const iterator = this.bounded(recur.iterator(dtstart), last);
      // The library's types leave out the null that ends a rule.
      const next = (): ICAL.Time | null => iterator.next();
      for (let time = next(); time && walls.length < max; time = next()) {
        const wall = time.toString();
        if (isOnRulesDay(time, rule, dtstart) && wall !== walls.at(-1)) walls.push(wall);
      }
    } catch (error) {
      throw error instanceof Refusal ? error : unreadable("It repeats by a rule that contradicts itself.");
    }
    return walls;
  }

  /** The library would look for 30 February without end. It asks this method about every time that it considers. */
  private bounded(iterator: ICAL.RecurIterator, last: WallTime): ICAL.RecurIterator {
    const isAllowed = iterator.check_contracting_rules.bind(iterator);
    const stepsBefore = this.steps;
    iterator.check_contracting_rules = () => {
      requireAtMost(CALENDAR_LIMITS.steps, ++this.steps, "repetitions, counting past ones");
      if (this.steps - stepsBefore > CALENDAR_LIMITS.stepsOfRule)
        throw unreadable(`It repeats more than ${CALENDAR_LIMITS.stepsOfRule} times, counting past ones.`);
      return dayOf(iterator.last.toString()) > dayOf(last) || isAllowed();
    };
    return iterator;
  }
}
