import { parseId } from "../../common/id.ts";
import type { Play, Series } from "../../db/generated/client.ts";
import type { LeagueRow } from "../../engines/tournament/league.ts";
import { tidy } from "../../engines/tournament/place-points.ts";
import type { Order } from "../core/order.ts";
import { type Page, type PageArgs, type Range, readPage } from "../core/pages.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { type Game, gamesByIds } from "../games/game-reads.ts";
import { playerById } from "../players/players.loaders.ts";
import { visiblePlay } from "../plays/play-reads.ts";
import { visibleSeries } from "../series/series-reads.ts";
import { seriesByPublicId } from "../series/series.loaders.ts";
import type { League } from "./league-facts.ts";
import { earningsOfPlayer, tableByLeagueId } from "./league-tables.ts";
import { gamesByLeagueId, pageOfLeagues } from "./leagues.loaders.ts";

const MAX_SCORED_PLAYS = 500;

const BY_PLACE: Order<LeagueRow> = {
  name: "league",
  direction: "ASC",
  keys: [
    ["place", "int"],
    ["playerId", "int"],
  ],
};

export function listLeagues(scope: Scope, args: PageArgs & { hasEnded?: boolean | null }): Promise<Page<League>> {
  return pageOfLeagues(scope, { hasEnded: args.hasEnded ?? null }, args);
}

export async function gamesOfLeague(scope: Scope, { id }: League): Promise<Game[]> {
  return gamesByIds(
    scope,
    (await gamesByLeagueId(scope, id)).map(({ gameId }) => gameId),
  );
}

export async function seriesOfLeague(scope: Scope, { seriesId }: League): Promise<Series | null> {
  const series = seriesId === null ? null : await seriesByPublicId(scope, seriesId);
  return series && visibleSeries(scope, series.id);
}

export async function listStandings(scope: Scope, { id }: League, args: PageArgs): Promise<Page<LeagueRow>> {
  const { rows } = await tableByLeagueId(scope, id);
  const compare = ({ place, playerId }: LeagueRow, keys: string[]): number =>
    place - Number(keys[0]) || playerId - Number(keys[1]);
  async function read({ limit, after, before, isFromEnd }: Range): Promise<LeagueRow[]> {
    const between = rows.filter((row) => (!after || compare(row, after) > 0) && (!before || compare(row, before) < 0));
    const page = isFromEnd ? between.slice(-limit) : between.slice(0, limit);
    // A large table may still list an account that has just been deleted.
    const players = await Promise.all(page.map(({ playerId }) => playerById(scope, playerId)));
    return page.filter((_row, index) => players[index]);
  }
  return readPage(BY_PLACE, args, read, () => Promise.resolve(rows.length));
}

export async function viewerStandingIn(scope: Scope, { id }: League): Promise<LeagueRow | null> {
  const viewerId = actorOf(scope).id;
  return (await tableByLeagueId(scope, id)).rows.find(({ playerId }) => playerId === viewerId) ?? null;
}

export interface ScoredPlay {
  play: Play;
  points: number;
  isCounted: boolean;
}

export async function scoredPlaysOf(scope: Scope, league: League, playerId: string): Promise<ScoredPlay[]> {
  const earnings = (await earningsOfPlayer(scope, league, parseId("Player", playerId))).slice(0, MAX_SCORED_PLAYS);
  const plays = await Promise.all(earnings.map(({ playId }) => visiblePlay(scope, playId)));
  return earnings.flatMap(({ points }, index) => {
    const play = plays[index];
    return play ? { play, points: tidy(points), isCounted: index < (league.bestOf ?? Infinity) } : [];
  });
}
