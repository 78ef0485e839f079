import { z } from "zod";
import { DAY, plus } from "../../common/clock.ts";
import { idOf } from "../../common/input.ts";

export const boardFilter = z.strictObject({
  regionId: idOf("Region").nullish(),
  since: z.date().nullish(),
  until: z.date().nullish(),
});

export type BoardFilter = z.output<typeof boardFilter>;
export type Span = Pick<BoardFilter, "since" | "until">;

export interface Month {
  start: Date;
  end: Date;
}

/** Returns the UTC month that the span covers to within a day at each end, which allows for any time zone. */
export function monthNear({ since, until }: Span, now: Date): Month | null {
  if (!since || since > now) return null;
  const start = startOfMonth(plus(since, DAY));
  const end = startOfMonth(plus(start, 31 * DAY));
  // No points lie in the future, so any end after now is the same as now.
  const reach = (instant: Date): number => Math.min(instant.getTime(), now.getTime());
  return since <= plus(start, DAY) && Math.abs(reach(until ?? now) - reach(end)) <= DAY ? { start, end } : null;
}

function startOfMonth(instant: Date): Date {
  const start = new Date(instant);
  start.setUTCDate(1);
  start.setUTCHours(0, 0, 0, 0);
  return start;
}
