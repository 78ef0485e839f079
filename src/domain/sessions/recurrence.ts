import type { Temporal } from "temporal-polyfill";
import { inZone } from "../../common/calendar.ts";

export type RepeatUnit = "DAY" | "WEEK" | "MONTH";

export interface Start {
  startsAt: Date;
  timeZone: string;
}

const UNITS = { DAY: "days", WEEK: "weeks", MONTH: "months" } as const;

function wallClock({ startsAt, timeZone }: Start): Temporal.PlainDateTime {
  return inZone(startsAt, timeZone).toPlainDateTime();
}

/** A time that a clock change skips moves forward by the gap, and one that it repeats is the first. */
function instantOf(time: Temporal.PlainDateTime, timeZone: string): Date {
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
export function shiftLike(start: Start, from: Start, to: Start): Date {
  const shift = wallClock(from).until(wallClock(to), { largestUnit: "days" });
  if (shift.blank && start.timeZone === to.timeZone) return start.startsAt;
  return instantOf(wallClock(start).add(shift), to.timeZone);
}
