import { join, raw, type Sql, sql } from "../../db/sql.ts";
import { actorOf, type Scope } from "../core/scope.ts";

/** By name, what is stored about the player `me`. Hashes, folded text and the secrets of a match are left out. */
export const PERSONAL_DATA: Record<string, Sql> = {
  tokens: sql`SELECT id, name, "isReadOnly", "createdAt", "expiresAt" FROM tokens WHERE "playerId" = me.id`,
  games: sql`SELECT id, name, developer, year, "minPlayers", "maxPlayers", "createdAt" FROM games WHERE "creatorId" = me.id`,
  ownedSessions: sql`
    SELECT id, "gameId", title, description, location, "startsAt", "endsAt", "timeZone", capacity, visibility,
      "seriesId", "isMonthly", "createdAt"
    FROM sessions WHERE "ownerId" = me.id`,
  seats: sql`SELECT "sessionId", status FROM participants WHERE "playerId" = me.id`,
  quests: sql`
    SELECT id, name, description, status, proof, reward, "authorId", "takerId", "createdAt", "takenAt", "finishedAt"
    FROM quests WHERE "authorId" = me.id OR "takerId" = me.id`,
  scoreEntries: sql`SELECT id, points, reason, "questId", "createdAt" FROM score_entries WHERE "playerId" = me.id`,
  notifications: sql`SELECT id, kind, text, "isRead", "createdAt" FROM notifications WHERE "playerId" = me.id`,
  scenarios: sql`SELECT id, engine, name, source, "createdAt" FROM scenarios WHERE "authorId" = me.id`,
  // A real-time move lists the inputs of all players.
  matches: sql`
    SELECT m.id, engine, status, "isWinner", options, "startedAt", "finishedAt", array(
      SELECT coalesce(input, move) FROM moves
      LEFT JOIN jsonb_path_query(move, '$[*] ? (@.playerId == $id)', jsonb_build_object('id', me.id)) input ON true
      WHERE "matchId" = m.id AND (m."leaseUntil" IS NULL OR input IS NOT NULL) ORDER BY turn) AS moves
    FROM match_players link JOIN matches m ON m.id = link."matchId" WHERE link."playerId" = me.id`,
};

export async function myData(scope: Scope): Promise<string> {
  const lists = Object.entries(PERSONAL_DATA).map(
    ([name, rows]) => sql`array(SELECT to_json(item) FROM (${rows} ORDER BY 1) item) AS ${raw(`"${name}"`)}`,
  );
  const [data] = await scope.db.query<{ json: string }>(sql`
    SELECT to_json(data)::text AS json FROM players me, LATERAL (
      SELECT me.id, me.name, me.username, me.email, me."showsEmail", me.role, me."timeZone", me.score, me."createdAt",
        (SELECT name FROM regions WHERE id = me."regionId") AS region,
        EXISTS (SELECT FROM calendars WHERE "playerId" = me.id) AS "hasCalendarAddress",
        (SELECT "expiresAt" FROM password_resets WHERE "playerId" = me.id) AS "resetCodeExpiresAt",
        ${join(lists)}
    ) data WHERE me.id = ${actorOf(scope).id}`);
  return JSON.stringify(JSON.parse(data?.json ?? "null"), null, 2);
}
