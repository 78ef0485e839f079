import { z } from "zod";
import { parseId } from "../../common/id.ts";
import { between, parseInput } from "../../common/input.ts";
import { allOf, given, type Sql, sql } from "../../db/sql.ts";
import { isAfter, type Order, orderBy } from "../core/order.ts";
import { type Page, type PageArgs, readPage } from "../core/paged.ts";
import { type Player, PLAYER_COLUMNS } from "../core/player.ts";
import type { Scope } from "../core/scope.ts";
import { boardFilter, withBoard } from "./boards.ts";

export const MAX_AROUND = 50;

export interface Standing {
  place: number;
  score: number;
  player: Player;
  /** The negated score, so that all three sort keys rise and one row comparison pages through them. */
  behind: number;
  reachedBy: number;
  playerId: number;
}

type Row = Player & Omit<Standing, "player" | "score">;

const ORDER: Order<Standing> = {
  name: "standings",
  direction: "ASC",
  keys: [
    ["behind", "int"],
    ["reachedBy", "int"],
    ["playerId", "int"],
  ],
};

const aroundFilter = boardFilter.extend({ playerId: z.string().transform(parseId), each: between(0, MAX_AROUND) });

const PLACE_BY_COUNTING = sql`CASE WHEN item.behind = (TABLE best)
  THEN (SELECT count(*) FROM board WHERE behind < (TABLE best)) + 1
  ELSE (SELECT count(*) FROM board WHERE behind <= (TABLE best))
    + rank() OVER (PARTITION BY item.behind = (TABLE best) ORDER BY item.behind)
  END`;

/**
 * Gives places to a run of neighbouring rows. Only its best score can have rows outside the run
 * ahead of it or beside it, so two counts place them all, and nothing ranks the whole board.
 */
async function placeRun({ db }: Scope, board: Sql, run: Sql, isFromTop = false): Promise<Standing[]> {
  const place = isFromTop ? sql`rank() OVER (ORDER BY item.behind)` : PLACE_BY_COUNTING;
  const rows = await db.query<Row>(sql`
    ${board}, run AS (${run}), best AS (SELECT min(behind) AS behind FROM run)
    SELECT ${PLAYER_COLUMNS}, item.*, ${place}::int AS place
    FROM run item JOIN players p ON p.id = item."playerId" ORDER BY ${orderBy(ORDER)}`);
  return rows.map(({ place, behind, reachedBy, playerId, ...player }) => ({
    place,
    score: Math.abs(behind),
    player,
    behind,
    reachedBy,
    playerId,
  }));
}

function take(count: number, condition: Sql | null, direction: "ASC" | "DESC" = "ASC"): Sql {
  return sql`(SELECT * FROM board item WHERE ${allOf(condition)} ORDER BY ${orderBy({ ...ORDER, direction })} LIMIT ${count})`;
}

export function leaderboard(scope: Scope, args: PageArgs & z.input<typeof boardFilter>): Promise<Page<Standing>> {
  const board = withBoard(parseInput(boardFilter, args), scope.clock());
  return readPage(
    ORDER,
    args,
    (limit, after) =>
      placeRun(
        scope,
        board,
        take(
          limit,
          given(after, (keys) => isAfter(ORDER, keys)),
        ),
        after === null,
      ),
    async () => (await scope.db.query<{ count: number }>(sql`${board} SELECT count(*)::int FROM board`))[0]?.count ?? 0,
  );
}

/** Empty if the player is not on that board. */
export function leaderboardAround(scope: Scope, args: z.input<typeof aroundFilter>): Promise<Standing[]> {
  const { playerId, each, ...filter } = parseInput(aroundFilter, args);
  const keys = sql`(item.behind, item."reachedBy", item."playerId")`;
  const own = sql`(own.behind, own."reachedBy", own."playerId")`;
  const run = sql`
    SELECT near.* FROM board own,
      LATERAL (${take(each, sql`${keys} < ${own}`, "DESC")} UNION ALL ${take(each + 1, sql`${keys} >= ${own}`)}) near
    WHERE own."playerId" = ${playerId}`;
  return placeRun(scope, withBoard(filter, scope.clock()), run);
}
