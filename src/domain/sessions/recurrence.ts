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

/** A time that a clock change skips moves forward by the gap. A time that occurs twice means the first. */
function instantOf(time: WallTime, timeZone: string): Date {
  return new Date(time.toZonedDateTime(timeZone, { disambiguation: "compatible" }).epochMilliseconds);
}

/** Yields the first start and its repeats, without end. Each is computed from the first, so errors cannot add up. */
export function* occurrences(first: Start, unit: RepeatUnit, every: number): Generator<Date, never> {
  yield first.startsAt;
  const origin = wallClock(first);
  for (let step = every; ; step += every) {
    const time = origin.add({ [UNITS[unit]]: step });
    // Skip a month that lacks the day, for which Temporal would give the month's last day.
    if (unit !== "MONTH" || time.day === origin.day) yield instantOf(time, first.timeZone);
  }
}

/** Shifts `start` by the wall-clock difference between `from` and `to`, and reads the result in the zone of `to`. */
export function shiftLike(start: Start & { isMonthly: boolean }, from: Start, to: Start): Date {
  const [own, origin, target] = [wallClock(start), wallClock(from), wallClock(to)];
  if (origin.equals(target) && start.timeZone === to.timeZone) return start.startsAt;
  const time = start.isMonthly
    ? shiftByMonths(own, origin, target)
    : own.add(origin.until(target, { largestUnit: "days" }));
  return instantOf(time, to.timeZone);
}

/** Months differ in length, so the month, the day of the month and the time are shifted separately. */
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

/** The last day of a short month counts as the same day as any later one, so 28 February matches 31 March. */
function isSameDayOfMonth(one: WallTime, other: WallTime): boolean {
  const lower = one.day < other.day ? one : other;
  return one.day === other.day || lower.day === lower.daysInMonth;
}
