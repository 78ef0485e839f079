import { sql } from "kysely";
import type { Participant, ParticipantStatus, Session } from "../../db/generated/client.ts";
import { compileOnce, keyArray, kysely, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";
import type { Player } from "../core/player.ts";
import { selectPlayers } from "../players/players.sql.ts";

export type SessionAndPlayer = Pick<Participant, "sessionId" | "playerId">;

export type ParticipantInLine = SessionAndPlayer & Pick<Participant, "status"> & { waitlistPosition: number | null };

export const selectParticipants = compileOnce<Record<"sessionIds" | "playerIds", number[]>, ParticipantInLine>(
  ({ sessionIds, playerIds }) =>
    kysely
      .selectFrom(
        sql<SessionAndPlayer>`unnest(${keyArray(sessionIds, "int")}, ${keyArray(playerIds, "int")})`.as<"pair">(
          sql`pair("sessionId", "playerId")`,
        ),
      )
      .innerJoin("participants as own", (join) =>
        join.onRef("own.sessionId", "=", "pair.sessionId").onRef("own.playerId", "=", "pair.playerId"),
      )
      .select(["own.sessionId", "own.playerId", "own.status"])
      .select((eb) => {
        const position = eb
          .selectFrom("participants")
          .select(sql<number>`count(*)::int`.as("count"))
          .whereRef("participants.sessionId", "=", "own.sessionId")
          .where("participants.status", "=", sql.lit("WAITING"))
          .whereRef("participants.position", "<=", "own.position");
        return eb
          .case()
          .when("own.status", "=", sql.lit("WAITING"))
          .then(position.$asScalar())
          .end()
          .as("waitlistPosition");
      }),
);

type ChangedSession = Session & { othersWaiting: number };
type StatusChange = { sessionId: number; playerIds: number[]; status: ParticipantStatus | null };

/** Returns the session as it is afterwards, with the number of other players on its waitlist. */
export const replaceStatuses = compileOnce<StatusChange, ChangedSession>(({ sessionId, playerIds, status }) => {
  const ids = keyArray(playerIds, "int");
  const waiting = kysely
    .selectFrom("participants")
    .select(sql`count(*)::int`.as("count"))
    .where("sessionId", "=", sessionId)
    .where("status", "=", sql.lit("WAITING"))
    .where("playerId", "<>", sql<number>`ALL(${ids})`);
  return sql<ChangedSession>`SELECT *, ${waiting} AS "othersWaiting" FROM set_status(${sessionId}, ${ids}, ${status})`;
});

export const selectPlayersOfParent = selectPlayers
  .innerJoin("participants", "participants.playerId", "players.id")
  .select("participants.position")
  .where("participants.sessionId", "=", key.parent);

/** Lists a session's players of one status, in their order of arrival. */
export const participantList: List<Player & Pick<Participant, "position">, ParticipantStatus> = {
  rows: (status) => selectPlayersOfParent.where("participants.status", "=", status),
  order: (status) => ({ name: status, direction: "ASC", keys: [["position", "bigint"]] }),
};

type KeyToSessions = Record<"table" | "sessionColumn", string>;

export function selectKeysToSessions(): Query<KeyToSessions> {
  return sql<KeyToSessions>`
    SELECT conrelid::regclass::text AS "table", attname::text AS "sessionColumn"
    FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1] WHERE confrelid = 'sessions'::regclass`;
}

/** Gives a row if one of these tables has one that names both the session and the player. */
export function selectTrace(
  tables: (KeyToSessions & { playerColumn: string })[],
  sessionId: number,
  playerId: number,
): Query<unknown> {
  const parts = tables.map(
    ({ table, sessionColumn, playerColumn }) =>
      sql`SELECT FROM ${sql.table(table)} WHERE ${sql.id(sessionColumn)} = ${sessionId} AND ${sql.id(playerColumn)} = ${playerId}`,
  );
  return sql`${sql.join(parts, sql` UNION ALL `)} LIMIT 1`;
}
