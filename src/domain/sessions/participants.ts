import type { Transaction } from "../../db/database.ts";
import type { Participant, ParticipantStatus, Player, Session } from "../../db/generated/client.ts";
import { sql } from "../../db/sql.ts";
import { alignRows, batched } from "../core/batched.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import { actorOf, type Scope } from "../core/scope.ts";

type Pair = Pick<Participant, "sessionId" | "playerId">;

function identify({ sessionId, playerId }: Pair): string {
  return `${sessionId} ${playerId}`;
}

const participant = batched<Pair, Participant | null>(async ({ db }, pairs) => {
  const rows = await db.client.$queryRaw<Participant[]>`
    SELECT * FROM unnest(${pairs.map((pair) => pair.sessionId)}::int[], ${pairs.map((pair) => pair.playerId)}::int[])
    AS pair("sessionId", "playerId") JOIN participants USING ("sessionId", "playerId")`;
  return alignRows(pairs.map(identify), rows, identify);
}, identify);

export async function viewerIsSeated(scope: Scope, session: Session): Promise<boolean> {
  return (await participant(scope, { sessionId: session.id, playerId: actorOf(scope).id }))?.status === "SEATED";
}

const inOrderOfArrival = paged<Player & Pick<Participant, "position">, ParticipantStatus>({
  rows: (status) => sql`
    SELECT p.*, link.position FROM participants link JOIN players p ON p.id = link."playerId"
    WHERE link."sessionId" = key.parent AND link.status = ${status}::participant_status`,
  order: (status) => ({ name: status, direction: "ASC", keys: [["position", "bigint"]] }),
});

export function listSeated(scope: Scope, session: Session, args: PageArgs): Promise<Page<Player>> {
  return inOrderOfArrival(scope, "SEATED", args, session.id);
}

export async function statusIn(
  tx: Transaction,
  sessionId: number,
  playerId: number,
): Promise<ParticipantStatus | null> {
  return (await tx.participant.findUnique({ where: { sessionId_playerId: { sessionId, playerId } } }))?.status ?? null;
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

/** The session as it is after its seats have changed. */
export function afterSeatChange(tx: Transaction, id: number): Promise<Session> {
  return tx.session.findUniqueOrThrow({ where: { id } });
}
