import { sql } from "kysely";
import { allOf, anyOf, kysely, type Query, whenSet } from "../../db/sql.ts";
import { byColumn, type LogRules } from "../core/change-log.sql.ts";
import type { List } from "../core/page-loader.ts";
import type { Result } from "../plays/play-fields.ts";
import type { League } from "./league-facts.ts";

export const leagueList: List<League, { hasEnded: boolean | null }> = {
  rows: ({ hasEnded }, now) =>
    kysely
      .selectFrom("leagues")
      .selectAll()
      .$if(hasEnded !== null, (leagues) => leagues.where("endsAt", hasEnded ? "<=" : ">", now)),
  order: () => ({
    name: "leagues",
    direction: "DESC",
    keys: [
      ["startsAt", "timestamptz"],
      ["id", "int"],
    ],
  }),
};

export type LeagueWithGames = League & { gameIds: number[] };

export interface LeaguePlay {
  id: number;
  playedAt: Date;
  results: Pick<Result, "playerId" | "place" | "team" | "isWinner">[];
}

export interface PlayRange {
  limit: number;
  after?: LeaguePlay | undefined;
  playerId?: number | undefined;
}

/** Selects the next of the plays that a league looks at: the confirmed ones that every member can see. */
export function selectLeaguePlays(league: LeagueWithGames, { limit, after, playerId }: PlayRange): Query<LeaguePlay> {
  const { startsAt, endsAt, gameIds, seriesId } = league;
  const conditions = allOf(
    sql`"isConfirmed" AND NOT "isPrivate" AND "playedAt" >= ${startsAt} AND "playedAt" < ${endsAt}`,
    gameIds.length > 0 && sql`"gameId" = ${anyOf(gameIds)}`,
    seriesId !== null && sql`"sessionId" IN (SELECT id FROM sessions WHERE "seriesId" = ${seriesId})`,
    whenSet(playerId, (id) => sql`id IN (SELECT "playId" FROM play_results WHERE "playerId" = ${id})`),
    whenSet(after, ({ playedAt, id }) => sql`("playedAt", id) > (${playedAt}, ${id})`),
  );
  return sql<LeaguePlay>`
    SELECT id, "playedAt", (SELECT json_agg(result) FROM (
      SELECT "playerId", place, team, "isWinner" FROM play_results WHERE "playId" = page.id) result) AS results
    FROM (SELECT id, "playedAt" FROM plays WHERE ${conditions} ORDER BY "playedAt", id LIMIT ${sql.lit(limit)}) page
    ORDER BY "playedAt", id`;
}

export const leagueLogRules: LogRules = {
  table: "leagues",
  mentions: { Player: [byColumn("leagues", "ownerId")], Game: [byColumn("league_games", "gameId", "leagueId")] },
};

/** Both come from one snapshot, so a table that is not due is current. */
export function selectStandings(leagueId: number, queue: string): Query<{ isDue: boolean; rows: unknown }> {
  return sql<{ isDue: boolean; rows: unknown }>`
    SELECT (SELECT rows FROM league_standings WHERE "leagueId" = ${leagueId}),
      EXISTS (SELECT FROM jobs WHERE queue = ${queue} AND payload->>'leagueId' = ${String(leagueId)}) AS "isDue"`;
}

export function storeStandings(leagueId: number, rows: string): Query<unknown> {
  return sql`INSERT INTO league_standings VALUES (${leagueId}, ${rows}::jsonb) ON CONFLICT ("leagueId") DO UPDATE SET rows = excluded.rows`;
}
