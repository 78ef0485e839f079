import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import type { ParticipantWithPlace } from "./participants.sql.ts";
import { participantBySessionAndPlayer } from "./sessions.loaders.ts";

export function viewerParticipant(scope: Scope, session: Session): Promise<ParticipantWithPlace | null> {
  return participantBySessionAndPlayer(scope, { sessionId: session.id, playerId: actorOf(scope).id });
}

export async function viewerIsSeated(scope: Scope, session: Session): Promise<boolean> {
  return (await viewerParticipant(scope, session))?.status === "SEATED";
}

export async function viewerWasRemoved(scope: Scope, session: Session): Promise<boolean> {
  return (await viewerParticipant(scope, session))?.status === "REMOVED";
}

export async function viewerWaitlistPosition(scope: Scope, session: Session): Promise<number | null> {
  return (await viewerParticipant(scope, session))?.placeInLine ?? null;
}

export async function statusIn(
  tx: Transaction,
  sessionId: number,
  playerId: number,
): Promise<ParticipantStatus | null> {
  const participant = await tx.participant.findUnique({ where: { sessionId_playerId: { sessionId, playerId } } });
  return participant?.status ?? null;
}

/** Returns them in their order of arrival. */
export async function playerIdsIn(
  tx: Transaction,
  sessionId: number,
  ...statuses: ParticipantStatus[]
): Promise<number[]> {
  const participants = await tx.participant.findMany({
    where: { sessionId, status: { in: statuses } },
    select: { playerId: true },
    orderBy: { position: "asc" },
  });
  return participants.map(({ playerId }) => playerId);
}

/** A session's members are its owner and all who are seated or waiting. */
export async function memberIdsOf(tx: Transaction, session: Session): Promise<number[]> {
  const ids = await playerIdsIn(tx, session.id, "SEATED", "WAITING");
  return session.ownerId === null || ids.includes(session.ownerId) ? ids : [session.ownerId, ...ids];
}

/**
 * Gives players a status in a locked session, behind those who have it already, or removes them if it is null. A
 * trigger counts the seats, so the session is read again and returned.
 */
export async function setStatus(
  tx: Transaction,
  { id: sessionId }: Session,
  playerIds: number[],
  status: ParticipantStatus | null,
): Promise<Session> {
  await tx.participant.deleteMany({ where: { sessionId, playerId: { in: playerIds } } });
  if (status) await tx.participant.createMany({ data: playerIds.map((playerId) => ({ sessionId, playerId, status })) });
  return tx.session.findUniqueOrThrow({ where: { id: sessionId } });
}
