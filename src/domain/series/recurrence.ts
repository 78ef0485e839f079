import type { Temporal } from "temporal-polyfill";
import { inZone } from "../../common/calendar.ts";
import { badInput } from "../../common/errors.ts";
import type { MonthlyOn, RepeatUnit } from "../../db/generated/enums.ts";

export type { MonthlyOn, RepeatUnit };

export interface Rule {
  unit: RepeatUnit;
  every: number;
  monthlyOn: MonthlyOn;
}

export interface Start {
  startsAt: Date;
  timeZone: string;
}

type WallTime = Temporal.PlainDateTime;

/** Returns the day that a rule picks in a month, given the day on which it began. It may lie past the month's end. */
const DAY_IN_MONTH: Record<MonthlyOn, (month: WallTime, origin: WallTime) => number> = {
  DAY_OF_MONTH: (_month, origin) => origin.day,
  NTH_WEEKDAY: (month, origin) => firstWeekdayLike(origin, month) + 7 * Math.floor((origin.day - 1) / 7),
  LAST_WEEKDAY(month, origin) {
    const first = firstWeekdayLike(origin, month);
    return first + 7 * Math.floor((month.daysInMonth - first) / 7);
  },
  LAST_DAY: (month) => month.daysInMonth,
};

function firstWeekdayLike({ dayOfWeek }: WallTime, month: WallTime): number {
  return 1 + ((dayOfWeek - month.with({ day: 1 }).dayOfWeek + 7) % 7);
}

function wallClock({ startsAt, timeZone }: Start): WallTime {
  return inZone(startsAt, timeZone).toPlainDateTime();
}

/** A time that a clock change skips moves forward by the gap. A time that occurs twice means the first. */
export function instantOf(time: WallTime, timeZone: string): Date {
  return new Date(time.toZonedDateTime(timeZone, { disambiguation: "compatible" }).epochMilliseconds);
}

/** Returns the next date of the rule, or with a `direction` of -1 the one before. */
function stepFrom(origin: WallTime, { unit, every, monthlyOn }: Rule, direction: number): WallTime {
  if (unit !== "MONTH") return origin.add({ days: direction * every * (unit === "WEEK" ? 7 : 1) });
  for (let months = every; ; months += every) {
    const month = origin.add({ months: direction * months });
    const day = DAY_IN_MONTH[monthlyOn](month, origin);
    if (day <= month.daysInMonth) return month.with({ day });
  }
}

/**
 * Yields the starts of a rule without end, beginning `offset` dates after `anchor` or, if it is negative, before.
 * They are counted on the wall clock, so a change of the clocks affects no later one.
 */
export function* occurrences(anchor: Start, rule: Rule, offset = 0): Generator<Date, never> {
  let time = wallClock(anchor);
  for (let step = 0; step < Math.abs(offset); step++) time = stepFrom(time, rule, Math.sign(offset));
  for (let step = offset; ; step++) {
    yield step === 0 ? anchor.startsAt : instantOf(time, anchor.timeZone);
    time = stepFrom(time, rule, 1);
  }
}

/** Refuses a first date that the rule itself would not pick. */
export function checkFirstDate(first: Start, { monthlyOn }: Rule): void {
  const time = wallClock(first);
  if (DAY_IN_MONTH[monthlyOn](time, time) === time.day) return;
  const day = monthlyOn === "LAST_DAY" ? "day" : time.toLocaleString("en-GB", { weekday: "long" });
  throw badInput(
    "startsAt",
    `must be the last ${day} of its month in ${first.timeZone}, for this series to repeat on it`,
  );
}

export function isSameDay(one: Start, other: Start): boolean {
  return wallClock(one).toPlainDate().equals(wallClock(other).toPlainDate());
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
