import { z } from "zod";
import { DAY, plus } from "../../common/clock.ts";
import { optionalId } from "../../common/input.ts";

export const boardFilter = z.strictObject({
  regionId: optionalId,
  since: z.date().nullish(),
  until: z.date().nullish(),
});

export type BoardFilter = z.output<typeof boardFilter>;
export type Span = Pick<BoardFilter, "since" | "until">;

export interface Month {
  start: Date;
  end: Date;
}

/** Returns the month of UTC that the span covers, give or take the day that a time zone can shift it by. */
export function monthNear({ since, until }: Span, now: Date): Month | null {
  if (!since || since > now) return null;
  const start = startOfMonth(plus(since, DAY));
  const end = startOfMonth(plus(start, 31 * DAY));
  // Nothing has been scored after now, so a span that is still running fits a month that is.
  const reach = (instant: Date): number => Math.min(instant.getTime(), now.getTime());
  return since <= plus(start, DAY) && Math.abs(reach(until ?? now) - reach(end)) <= DAY ? { start, end } : null;
}

function startOfMonth(instant: Date): Date {
  const start = new Date(instant);
  start.setUTCDate(1);
  start.setUTCHours(0, 0, 0, 0);
  return start;
}
