import { parseId } from "../../common/id.ts";
import { groupBy } from "../../common/maps.ts";
import type { Session } from "../../db/generated/client.ts";
import { type Sql, sql } from "../../db/sql.ts";
import { alignRows, gathered } from "../core/batched.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { identifyPair, type Pair, tableOfPairs } from "./participants.ts";
import { sessionChanges } from "./session-news.ts";

// The usual joins of all requests as one statement, and the leaves as another, in place of a transaction of seven for
// each. They apply only to a public session that has a free seat, where no one can be waiting. In any other case they
// change nothing and give null, and the full rules in seats.ts decide.

type ChangeSeat = (scope: Scope, id: string) => Promise<Session | null>;

/**
 * `change` works on `locked`. The locks are those of `act` and `lockSession`, and conditions are checked under them.
 * What someone else has locked is skipped, so that one request never makes the others of its batch wait.
 */
function seatChanger(seats: 1 | -1, change: Sql): ChangeSeat {
  const lostTo = seats > 0 ? sql`'{}'::int[]` : sql`ARRAY["playerId"]`;
  const changeSeat = gathered<Pair, Session | null>(
    async ({ db, clock }, pairs) => {
      const rows = await db.changeAndPublish<Session & Pair>(
        sessionChanges,
        sql`locked AS (
        SELECT s.*, pair.* FROM ${tableOfPairs(pairs)}
        JOIN players p ON p.id = "playerId" JOIN sessions s ON s.id = "sessionId"
        WHERE NOT "isSuspended" AND visibility = 'PUBLIC' AND "playerCount" < capacity AND "endsAt" > ${clock()}
        FOR KEY SHARE OF p SKIP LOCKED FOR NO KEY UPDATE OF s SKIP LOCKED),
      seat AS (${change} RETURNING link."sessionId", link."playerId"),
      changed AS (
        SELECT *, jsonb_build_object('gameIds', ARRAY["gameId"], 'lostTo', ${lostTo}) AS event
        FROM locked JOIN seat USING ("sessionId", "playerId"))`,
      );
      // The trigger counts the seats after the statement has read the rows.
      for (const changes of groupBy(rows, ({ id }) => id).values())
        for (const session of changes) session.playerCount += seats * changes.length;
      return alignRows(pairs.map(identifyPair), rows, identifyPair);
    },
    { identify: identifyPair },
  );
  return (scope, id) => changeSeat(scope, { sessionId: parseId(id), playerId: actorOf(scope).id });
}

export const joinQuickly = seatChanger(
  1,
  sql`INSERT INTO participants AS link ("sessionId", "playerId", status)
    SELECT id, "playerId", 'SEATED' FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY arrival) AS place FROM locked) line
    WHERE "playerCount" + place <= capacity ON CONFLICT DO NOTHING`,
);

export const leaveQuickly = seatChanger(
  -1,
  sql`DELETE FROM participants link USING locked
    WHERE link."sessionId" = id AND link."playerId" = locked."playerId" AND status = 'SEATED' AND "ownerId" <> link."playerId"`,
);
