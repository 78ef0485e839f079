import { expressionBuilder, sql, type Expression } from "kysely";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { allOf, kysely, whenSet, type Condition } from "../../db/sql.ts";
import { monthNear, type BoardFilter, type Month, type Span } from "./board-span.ts";

/** All three keys ascend with the place, so that one row comparison pages through a board. */
export interface BoardRow {
  negatedScore: number;
  /** This breaks ties. The player with the lower entry id reached the score first. */
  lastEntryId: number;
  playerId: number;
}

const entry = expressionBuilder<DB, "score_entries">();

/** Defines the table `board`. It holds everyone, or for a span of time those whose score changed within it. */
export function withBoard({ regionId, ...span }: BoardFilter, now: Date): Expression<unknown> {
  // With the few applicants in a subquery, a count of players reads only the board's index.
  const applicants = kysely
    .selectFrom("players")
    .select("id")
    .where(({ ref }) => ref("awaitsApproval"));
  const players = kysely.selectFrom("players").where((eb) =>
    allOf(
      eb("id", "not in", applicants),
      whenSet(regionId, (id) => eb("regionId", "=", id)),
    ),
  );
  if (!span.since && !span.until) {
    const everyone: Expression<BoardRow> = players.select((eb) => [
      eb.neg("score").as("negatedScore"),
      "lastEntryId",
      "id as playerId",
    ]);
    return sql`WITH board AS NOT MATERIALIZED ${everyone}`;
  }
  const isInRegion = whenSet(regionId, () => sql`"playerId" IN ${players.select("id")}`);
  const month = monthNear(span, now);
  return month ? withMonthBoard(month, span, isInRegion) : sql`WITH board AS ${sumLedger(span, isInRegion)}`;
}

function sumLedger(span: Span, isWanted: Condition | null): Expression<BoardRow> {
  return kysely
    .selectFrom("score_entries")
    .select(({ fn, ref }) => [
      sql<number>`-greatest(sum(${ref("points")}), 0)::int`.as("negatedScore"),
      fn.max("id").as("lastEntryId"),
      "playerId",
    ])
    .where(allOf(isScoredIn(span), isWanted))
    .groupBy("playerId");
}

function isScoredIn({ since, until }: Span): Condition {
  return allOf(
    entry("points", "<>", sql.lit(0)),
    whenSet(since, (instant) => entry("createdAt", ">=", instant)),
    whenSet(until, (instant) => entry("createdAt", "<", instant)),
  );
}

/** Reads a month's stored sums, and recomputes them only for players who scored where the span and the month differ. */
function withMonthBoard({ start, end }: Month, span: Span, isInRegion: Condition | null): Expression<unknown> {
  const isBetween = (bound: Date, other: Date | null | undefined): Condition =>
    isScoredIn(other && other < bound ? { since: other, until: bound } : { since: bound, until: other });
  const differing = kysely
    .selectFrom("score_entries")
    .select("playerId")
    .where(entry.or([isBetween(start, span.since), isBetween(end, span.until)]));
  const stored = kysely
    .selectFrom("monthly_scores")
    .select(({ ref }) => [
      sql`-greatest(${ref("points")}, 0)`.as("negatedScore"),
      "lastEntryId",
      "playerId",
      "month",
      sql`TRUE`.as("isStored"),
    ]);
  // With a WHERE in either arm of the union, PostgreSQL would sort all the stored sums rather than read them in order.
  return sql`
    WITH differing AS ${differing},
    resummed AS MATERIALIZED ${sumLedger(span, entry("playerId", "=", sql<number>`ANY(array(TABLE differing))`))},
    board AS NOT MATERIALIZED (
      SELECT "negatedScore", "lastEntryId", "playerId"
      FROM (${stored} UNION ALL SELECT *, ${start}::timestamptz, FALSE FROM resummed) sums
      WHERE ${allOf(sql`month = ${start} AND NOT ("isStored" AND "playerId" IN (TABLE differing))`, isInRegion)})`;
}
