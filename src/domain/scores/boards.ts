import { z } from "zod";
import { DAY, plus } from "../../common/clock.ts";
import { optionalId } from "../../common/input.ts";
import { allOf, given, type Sql, sql } from "../../db/sql.ts";

export const boardFilter = z.object({ regionId: optionalId, since: z.date().nullish(), until: z.date().nullish() });

type BoardFilter = z.output<typeof boardFilter>;
type Span = Pick<BoardFilter, "since" | "until">;

interface Month {
  start: Date;
  end: Date;
}

/** Defines `board`: everyone, or for a span of time those whose score changed within it. */
export function withBoard({ regionId, ...span }: BoardFilter, now: Date): Sql {
  const inRegion = given(regionId, (id) => sql`"regionId" = ${id}`);
  if (!span.since && !span.until) {
    return sql`WITH board AS NOT MATERIALIZED (
      SELECT -score AS behind, "lastEntryId" AS "reachedBy", id AS "playerId" FROM players WHERE ${allOf(inRegion)})`;
  }
  const isMember = inRegion && sql`"playerId" IN (SELECT id FROM players WHERE ${inRegion})`;
  const month = monthNear(span, now);
  return month ? withMonthBoard(month, span, isMember) : sql`WITH board AS (${sumsOfLedger(span, isMember)})`;
}

function sumsOfLedger(span: Span, whose: Sql | null): Sql {
  return sql`
    SELECT -greatest(sum(points), 0)::int AS behind, max(id) AS "reachedBy", "playerId"
    FROM score_entries WHERE ${allOf(countsIn(span), whose)} GROUP BY "playerId"`;
}

function countsIn({ since, until }: Span): Sql {
  return allOf(
    sql`points <> 0`,
    given(since, (instant) => sql`"createdAt" >= ${instant}`),
    given(until, (instant) => sql`"createdAt" < ${instant}`),
  );
}

/** The month of UTC that the span covers, give or take the day that a time zone can shift it by. */
function monthNear({ since, until }: Span, now: Date): Month | null {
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

/** A month's sums are kept. The `strays` scored where the span and the month differ, so their sums are made `fresh`. */
function withMonthBoard({ start, end }: Month, span: Span, isMember: Sql | null): Sql {
  const gap = (bound: Date, other: Date | null | undefined): Sql =>
    countsIn(other && other < bound ? { since: other, until: bound } : { since: bound, until: other });
  // With a WHERE in either arm of the union, PostgreSQL would sort all the kept sums rather than read them in order.
  return sql`
    WITH strays AS (SELECT "playerId" FROM score_entries WHERE (${gap(start, span.since)}) OR (${gap(end, span.until)})),
    fresh AS MATERIALIZED (${sumsOfLedger(span, sql`"playerId" = ANY(array(TABLE strays))`)}),
    board AS NOT MATERIALIZED (
      SELECT behind, "reachedBy", "playerId" FROM (
        SELECT -greatest(points, 0) AS behind, "lastEntryId" AS "reachedBy", "playerId", month, TRUE AS "isKept" FROM monthly_scores
        UNION ALL SELECT *, ${start}::timestamptz, FALSE FROM fresh) sums
      WHERE ${allOf(sql`month = ${start} AND NOT ("isKept" AND "playerId" IN (TABLE strays))`, isMember)})`;
}
