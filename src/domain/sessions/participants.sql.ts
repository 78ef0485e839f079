import { sql } from "kysely";
import type { Participant, ParticipantStatus } from "../../db/generated/client.ts";
import { keyArray, kysely, type Query } from "../../db/sql.ts";
import type { List } from "../core/page-loader.ts";
import { key } from "../core/pages.sql.ts";
import type { Player } from "../core/player.ts";
import { selectPlayers } from "../players/players.sql.ts";

export type SessionAndPlayer = Pick<Participant, "sessionId" | "playerId">;

export type ParticipantWithPlace = SessionAndPlayer & Pick<Participant, "status"> & { placeInLine: number | null };

export function selectParticipants(pairs: SessionAndPlayer[]): Query<ParticipantWithPlace> {
  const sessionIds = keyArray(
    pairs.map(({ sessionId }) => sessionId),
    "int",
  );
  const playerIds = keyArray(
    pairs.map(({ playerId }) => playerId),
    "int",
  );
  return kysely
    .selectFrom(
      sql<SessionAndPlayer>`unnest(${sessionIds}, ${playerIds})`.as<"pair">(sql`pair("sessionId", "playerId")`),
    )
    .innerJoin("participants as own", (join) =>
      join.onRef("own.sessionId", "=", "pair.sessionId").onRef("own.playerId", "=", "pair.playerId"),
    )
    .select(["own.sessionId", "own.playerId", "own.status"])
    .select((eb) => {
      const place = eb
        .selectFrom("participants")
        .select(sql<number>`count(*)::int`.as("count"))
        .whereRef("participants.sessionId", "=", "own.sessionId")
        .where("participants.status", "=", sql.lit("WAITING"))
        .whereRef("participants.position", "<=", "own.position");
      return eb.case().when("own.status", "=", sql.lit("WAITING")).then(place.$asScalar()).end().as("placeInLine");
    });
}

const selectPlayersOfParent = selectPlayers
  .innerJoin("participants", "participants.playerId", "players.id")
  .select("participants.position")
  .where("participants.sessionId", "=", key.parent);

/** Lists a session's players of one status, in their order of arrival. */
export const participantList: List<Player & Pick<Participant, "position">, ParticipantStatus> = {
  rows: (status) => selectPlayersOfParent.where("participants.status", "=", status),
  order: (status) => ({ name: status, direction: "ASC", keys: [["position", "bigint"]] }),
};
