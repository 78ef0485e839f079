import { groupBy, orderBy, sumBy } from "es-toolkit";
import type { z } from "zod";
import { parseInput } from "../../common/input.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { statsFilter } from "./play-fields.ts";
import { talliesByGameId, talliesByPlayerId } from "./plays.loaders.ts";
import type { Tally } from "./plays.sql.ts";

const MAX_MOST_PLAYED = 10;

export type MonthCount = Pick<Tally, "month" | "plays">;
export type GameCount = Pick<Tally, "gameId" | "plays" | "wins">;

export interface PlayStats {
  plays: number;
  wins: number;
  games: number;
  byMonth: MonthCount[];
  mostPlayed: GameCount[];
}

function sumOf(tallies: Tally[]): Tally {
  return {
    ...(tallies[0] as Tally),
    plays: sumBy(tallies, ({ plays }) => plays),
    wins: sumBy(tallies, ({ wins }) => wins),
  };
}

function byMonth(tallies: Tally[]): MonthCount[] {
  const months = Object.values(groupBy(tallies, ({ month }) => month.getTime())).map(sumOf);
  return orderBy(months, [({ month }) => month.getTime()], ["asc"]);
}

export async function playStatsOf(
  scope: Scope,
  { id }: { id: number },
  input: z.input<typeof statsFilter>,
): Promise<PlayStats> {
  const { id: viewerId, role } = actorOf(scope);
  const tallies = await talliesByPlayerId(scope, {
    id,
    viewerId,
    criteria: { filter: parseInput(statsFilter, input), role },
  });
  const games = Object.values(groupBy(tallies, ({ gameId }) => gameId)).map(sumOf);
  const { plays, wins } = sumOf(tallies);
  const mostPlayed = orderBy(games, ["plays", "gameId"], ["desc", "asc"]).slice(0, MAX_MOST_PLAYED);
  return { plays, wins, games: games.length, byMonth: byMonth(tallies), mostPlayed };
}

export async function playsByMonthOf(scope: Scope, { id }: { id: number }): Promise<MonthCount[]> {
  const { id: viewerId, role } = actorOf(scope);
  return byMonth(await talliesByGameId(scope, { id, viewerId, criteria: { filter: {}, role } }));
}
