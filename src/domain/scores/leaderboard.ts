import type { z } from "zod";
import { between, idOf, parseInput } from "../../common/input.ts";
import { readPage, type Page, type PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import type { Scope } from "../core/scope.ts";
import { boardFilter } from "./board-span.ts";
import { withBoard, type BoardRow } from "./board.sql.ts";
import {
  countStandings,
  selectStandings,
  selectStandingsAround,
  STANDING_ORDER,
  type StandingRow,
} from "./standings.sql.ts";

export const MAX_AROUND = 50;

export interface Standing extends BoardRow {
  place: number;
  score: number;
  player: Player;
}

const aroundFilter = boardFilter.extend({ playerId: idOf("Player"), each: between(0, MAX_AROUND) });

function standingOf({ place, negatedScore, lastEntryId, playerId, ...player }: StandingRow): Standing {
  return { place, score: Math.abs(negatedScore), player, negatedScore, lastEntryId, playerId };
}

export function leaderboard(
  { db, clock }: Scope,
  filter: z.input<typeof boardFilter>,
  args: PageArgs,
): Promise<Page<Standing>> {
  const board = withBoard(parseInput(boardFilter, filter), clock());
  return readPage<Standing>(
    STANDING_ORDER,
    args,
    async (range) => (await db.query(selectStandings(board, range))).map(standingOf),
    async () => (await db.query(countStandings(board)))[0]?.count ?? 0,
  );
}

/** The list is empty if the player is not on that board. */
export async function leaderboardAround({ db, clock }: Scope, args: z.input<typeof aroundFilter>): Promise<Standing[]> {
  const { playerId, each, ...filter } = parseInput(aroundFilter, args);
  return (await db.query(selectStandingsAround(withBoard(filter, clock()), playerId, each))).map(standingOf);
}
