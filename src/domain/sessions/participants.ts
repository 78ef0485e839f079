import type { Transaction } from "../../db/database.ts";
import type { Participant, ParticipantStatus, Session } from "../../db/generated/client.ts";
import { batchOf, type Sql, sql } from "../../db/sql.ts";
import { alignRows, batched } from "../core/batched.ts";
import { paged } from "../core/paged.ts";
import { type Player, PLAYER_COLUMNS } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";

export type Pair = Pick<Participant, "sessionId" | "playerId">;
type Place = Participant & { placeInLine: number | null };

export function identifyPair({ sessionId, playerId }: Pair): string {
  return `${sessionId} ${playerId}`;
}

/** A batch of pairs, for a FROM. */
export function tableOfPairs(pairs: Pair[]): Sql {
  const [sessionIds, playerIds] = [pairs.map((pair) => pair.sessionId), pairs.map((pair) => pair.playerId)];
  return sql`unnest(${batchOf(sessionIds)}, ${batchOf(playerIds)}) WITH ORDINALITY AS pair("sessionId", "playerId", arrival)`;
}

const placeOf = batched<Pair, Place | null>(
  async ({ db }, pairs) => {
    const rows = await db.query<Place>(sql`
    SELECT own.*, CASE WHEN own.status = 'WAITING' THEN (
        SELECT count(*)::int FROM participants WHERE "sessionId" = own."sessionId" AND status = 'WAITING' AND position <= own.position
      ) END AS "placeInLine"
    FROM ${tableOfPairs(pairs)} JOIN participants own USING ("sessionId", "playerId")`);
    return alignRows(pairs.map(identifyPair), rows, identifyPair);
  },
  { identify: identifyPair },
);

export function viewerPlace(scope: Scope, session: Session): Promise<Place | null> {
  return placeOf(scope, { sessionId: session.id, playerId: actorOf(scope).id });
}

export async function viewerIsSeated(scope: Scope, session: Session): Promise<boolean> {
  return (await viewerPlace(scope, session))?.status === "SEATED";
}

export async function viewerWaitlistPosition(scope: Scope, session: Session): Promise<number | null> {
  return (await viewerPlace(scope, session))?.placeInLine ?? null;
}

/** A session's players of one status, in their order of arrival. */
export const listParticipants = paged<Player & Pick<Participant, "position">, ParticipantStatus>({
  rows: (status) => sql`
    SELECT ${PLAYER_COLUMNS}, link.position FROM participants link JOIN players p ON p.id = link."playerId"
    WHERE link."sessionId" = key.parent AND link.status = ${status}::participant_status`,
  order: (status) => ({ name: status, direction: "ASC", keys: [["position", "bigint"]] }),
});

export async function statusIn(
  tx: Transaction,
  sessionId: number,
  playerId: number,
): Promise<ParticipantStatus | null> {
  const [row] = await tx.$queryRaw<Pick<Participant, "status">[]>`
    SELECT status FROM participants WHERE "sessionId" = ${sessionId} AND "playerId" = ${playerId}`;
  return row?.status ?? null;
}

/** In their order of arrival. */
export async function playerIdsIn(
  tx: Transaction,
  sessionId: number,
  ...statuses: ParticipantStatus[]
): Promise<number[]> {
  const rows = await tx.$queryRaw<Pick<Participant, "playerId">[]>`
    SELECT "playerId" FROM participants
    WHERE "sessionId" = ${sessionId} AND status = ANY(${statuses}::participant_status[]) ORDER BY position`;
  return rows.map(({ playerId }) => playerId);
}

/** A new status goes to the end of its line; null drops the player. The session must be locked. */
export async function setStatus(
  tx: Transaction,
  sessionId: number,
  playerId: number,
  status: ParticipantStatus | null,
): Promise<void> {
  if (status === null) {
    await tx.$executeRaw`DELETE FROM participants WHERE "sessionId" = ${sessionId} AND "playerId" = ${playerId}`;
    return;
  }
  await tx.$executeRaw`
    INSERT INTO participants ("sessionId", "playerId", status) VALUES (${sessionId}, ${playerId}, ${status}::participant_status)
    ON CONFLICT ("sessionId", "playerId") DO UPDATE SET status = excluded.status, position = excluded.position`;
}
