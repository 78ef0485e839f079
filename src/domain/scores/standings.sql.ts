import { sql, type Expression } from "kysely";
import type { Condition, Query } from "../../db/sql.ts";
import { reversed, type Order } from "../core/order.ts";
import { orderBy, selectRange } from "../core/pages.sql.ts";
import type { Range } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { selectPlayers } from "../players/players.sql.ts";
import type { BoardRow } from "./board.sql.ts";

export type StandingRow = Player & BoardRow & { place: number };

export const STANDING_ORDER: Order<BoardRow> = {
  name: "standings",
  direction: "ASC",
  keys: [
    ["negatedScore", "int"],
    ["lastEntryId", "int"],
    ["playerId", "int"],
  ],
};

const PLACE_FROM_TOP = sql`rank() OVER (ORDER BY "negatedScore")`;

/**
 * Within a page, only the rows with the best score can be tied with rows before the page. Two counts therefore place
 * the whole page, without ranking the whole board.
 */
const PLACE_BY_COUNTING = sql`CASE WHEN "negatedScore" = (TABLE best)
  THEN (SELECT count(*) FROM board WHERE "negatedScore" < (TABLE best)) + 1
  ELSE (SELECT count(*) FROM board WHERE "negatedScore" <= (TABLE best))
    + rank() OVER (PARTITION BY "negatedScore" = (TABLE best) ORDER BY "negatedScore")
  END`;

function selectRun(count: number, condition: Condition, order: Order<BoardRow>): Expression<BoardRow> {
  return sql`(SELECT * FROM board item WHERE ${condition} ORDER BY ${orderBy(order)} LIMIT ${count})`;
}

function selectPlaced(
  board: Expression<unknown>,
  run: Expression<BoardRow>,
  place: Expression<unknown>,
): Query<StandingRow> {
  const players: Expression<Player> = selectPlayers;
  return sql<StandingRow>`
    ${board}, run AS ${run}, best AS (SELECT min("negatedScore") FROM run)
    SELECT player.*, item.*, ${place}::int AS place
    FROM run item JOIN ${players} player ON player.id = item."playerId" ORDER BY ${orderBy(STANDING_ORDER)}`;
}

export function selectStandings(board: Expression<unknown>, range: Range): Query<StandingRow> {
  const place = range.after || range.isFromEnd ? PLACE_BY_COUNTING : PLACE_FROM_TOP;
  return selectPlaced(board, selectRange(sql`board`, STANDING_ORDER, range), place);
}

export function selectStandingsAround(board: Expression<unknown>, playerId: number, each: number): Query<StandingRow> {
  const keysOf = (table: string): Expression<unknown> =>
    sql.join(STANDING_ORDER.keys.map(([name]) => sql.id(table, name)));
  const ahead = selectRun(each, sql`(${keysOf("item")}) < (${keysOf("own")})`, reversed(STANDING_ORDER));
  const rest = selectRun(each + 1, sql`(${keysOf("item")}) >= (${keysOf("own")})`, STANDING_ORDER);
  const run = sql<BoardRow>`(SELECT near.* FROM board own, LATERAL (${ahead} UNION ALL ${rest}) near WHERE own."playerId" = ${playerId})`;
  return selectPlaced(board, run, PLACE_BY_COUNTING);
}

export function countStandings(board: Expression<unknown>): Query<{ count: number }> {
  return sql<{ count: number }>`${board} SELECT count(*)::int FROM board`;
}
