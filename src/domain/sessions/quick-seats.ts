import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import { type Sql, sql } from "../../db/sql.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { sessionChanges } from "./session-news.ts";

// The usual join and leave, each as one statement in place of a transaction's seven. They apply only to a public
// session that has a free seat, where no one can be waiting. In any other case they change nothing and give
// null, and the full rules in seats.ts decide.

/** `change` works on `locked`. The locks are those of `act` and `lockSession`, and conditions are checked under them. */
async function changeSeat(
  scope: Scope,
  id: string,
  change: Sql,
  seats: 1 | -1,
  lostTo: number[],
): Promise<Session | null> {
  const [session] = await scope.db.changeAndPublish<Session>(
    sessionChanges,
    sql`locked AS (
      SELECT * FROM sessions
      WHERE EXISTS (SELECT FROM players WHERE id = ${actorOf(scope).id} AND NOT "isSuspended" FOR KEY SHARE)
        AND id = ${parseId(id)} AND visibility = 'PUBLIC' AND "playerCount" < capacity AND "endsAt" > ${scope.clock()}
      FOR NO KEY UPDATE),
    seat AS (${change} RETURNING 1),
    changed AS (
      SELECT locked.*, jsonb_build_object('gameIds', ARRAY["gameId"], 'lostTo', ${lostTo}::int[]) AS event FROM locked, seat)`,
  );
  // The trigger counts the seat after the statement has read the row.
  return session ? { ...session, playerCount: session.playerCount + seats } : null;
}

export function joinQuickly(scope: Scope, id: string): Promise<Session | null> {
  const change = sql`
    INSERT INTO participants ("sessionId", "playerId", status) SELECT id, ${actorOf(scope).id}, 'SEATED' FROM locked
    ON CONFLICT DO NOTHING`;
  return changeSeat(scope, id, change, 1, []);
}

export function leaveQuickly(scope: Scope, id: string): Promise<Session | null> {
  const playerId = actorOf(scope).id;
  const change = sql`
    DELETE FROM participants USING locked
    WHERE "sessionId" = locked.id AND "playerId" = ${playerId} AND status = 'SEATED' AND "ownerId" <> ${playerId}`;
  return changeSeat(scope, id, change, -1, [playerId]);
}
