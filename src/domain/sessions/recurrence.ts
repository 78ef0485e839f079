import type { Temporal } from "temporal-polyfill";
import { inZone } from "../../common/calendar.ts";

export type RepeatUnit = "DAY" | "WEEK" | "MONTH";

export interface Start {
  startsAt: Date;
  timeZone: string;
}

type WallTime = Temporal.PlainDateTime;

const UNITS = { DAY: "days", WEEK: "weeks", MONTH: "months" } as const;

function wallClock({ startsAt, timeZone }: Start): WallTime {
  return inZone(startsAt, timeZone).toPlainDateTime();
}

/** A time that a clock change skips moves forward by the gap, and one that it repeats is the first. */
function instantOf(time: WallTime, timeZone: string): Date {
  return new Date(time.toZonedDateTime(timeZone, { disambiguation: "compatible" }).epochMilliseconds);
}

/** The first start and its repeats, without end. Each is counted from the first, so none drifts. */
export function* occurrences(first: Start, unit: RepeatUnit, every: number): Generator<Date, never> {
  yield first.startsAt;
  const origin = wallClock(first);
  for (let step = every; ; step += every) {
    const time = origin.add({ [UNITS[unit]]: step });
    // Temporal would move the 31st to the end of a shorter month.
    if (unit !== "MONTH" || time.day === origin.day) yield instantOf(time, first.timeZone);
  }
}

/** Moves `start` on the wall clock as far as `from` is from `to`, and into the zone of `to`. */
export function shiftLike(start: Start & { isMonthly: boolean }, from: Start, to: Start): Date {
  const [own, origin, target] = [wallClock(start), wallClock(from), wallClock(to)];
  if (origin.equals(target) && start.timeZone === to.timeZone) return start.startsAt;
  const time = start.isMonthly
    ? shiftByMonths(own, origin, target)
    : own.add(origin.until(target, { largestUnit: "days" }));
  return instantOf(time, to.timeZone);
}

/** Months differ in length, so the month, the day of the month and the time each move by themselves. */
function shiftByMonths(own: WallTime, origin: WallTime, target: WallTime): WallTime {
  const timeShift = origin.toPlainTime().until(target.toPlainTime());
  if (origin.toPlainDate().equals(target.toPlainDate())) return own.add(timeShift);
  const moved = own.add({ months: 12 * (target.year - origin.year) + target.month - origin.month });
  // Temporal puts a day that a month lacks on its last day.
  const day = isSameDayOfMonth(own, origin)
    ? moved.with({ day: target.day })
    : moved.add({ days: target.day - origin.day });
  return day.add(timeShift);
}

/** A month's last day stands in for the days that it lacks. */
function isSameDayOfMonth(one: WallTime, other: WallTime): boolean {
  const lower = one.day < other.day ? one : other;
  return one.day === other.day || lower.day === lower.daysInMonth;
}
