import { sumBy } from "es-toolkit";
import type { z } from "zod";
import { parseInput } from "../../common/input.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { statsFilter } from "./play-fields.ts";
import { talliesByGameId, talliesByPlayerId } from "./plays.loaders.ts";
import type { Tally } from "./plays.sql.ts";

const MAX_MOST_PLAYED = 10;

export type MonthCount = Pick<Tally, "plays"> & { month: Date };
export type GameCount = Pick<Tally, "plays" | "wins"> & { gameId: number };

export interface PlayStats {
  plays: number;
  wins: number;
  games: number;
  byMonth: MonthCount[];
  mostPlayed: GameCount[];
}

const isOfMonth = (tally: Tally): tally is Tally & MonthCount => tally.month !== null;
const isOfGame = (tally: Tally): tally is Tally & GameCount => tally.gameId !== null;

export async function playStatsOf(
  scope: Scope,
  { id }: { id: number },
  input: z.input<typeof statsFilter>,
): Promise<PlayStats> {
  const filter = parseInput(statsFilter, input);
  const tallies = await talliesByPlayerId(scope, { id, viewerId: actorOf(scope).id, filter });
  const games = tallies.filter(isOfGame);
  return {
    plays: sumBy(games, ({ plays }) => plays),
    wins: sumBy(games, ({ wins }) => wins),
    games: games.length,
    byMonth: tallies.filter(isOfMonth),
    mostPlayed: games.slice(0, MAX_MOST_PLAYED),
  };
}

export async function playsByMonthOf(scope: Scope, { id }: { id: number }): Promise<MonthCount[]> {
  return (await talliesByGameId(scope, { id, viewerId: actorOf(scope).id, filter: {} })).filter(isOfMonth);
}
