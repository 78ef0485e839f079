import { union } from "es-toolkit";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import type { ParticipantWithPlace } from "./participants.sql.ts";
import { hostIdsOf, TAKING_PART } from "./session-facts.ts";
import { participantBySessionAndPlayer } from "./sessions.loaders.ts";

/** Each of these statuses lets a player see a private session. */
export const INSIDER_STATUSES: ParticipantStatus[] = [...TAKING_PART, "CANNOT_COME", "SKIPPING"];

/** A place is a seat or a place in line. */
export function holdsPlace(status: ParticipantStatus | null): status is "SEATED" | "WAITING" {
  return status === "SEATED" || status === "WAITING";
}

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

export async function statusesIn(tx: Transaction, sessionId: number): Promise<Map<number, ParticipantStatus>> {
  const participants = await tx.participant.findMany({
    where: { sessionId },
    select: { playerId: true, status: true },
  });
  return new Map(participants.map(({ playerId, status }) => [playerId, status]));
}

/** Returns the status that a player falls back to when they give up a place or a reply. */
export async function restingStatus(
  tx: Transaction,
  { seriesId }: Session,
  playerId: number,
): Promise<"SKIPPING" | null> {
  if (seriesId === null) return null;
  const where = { playerId, status: "REGULAR", series: { publicId: seriesId } } as const;
  return (await tx.seriesMember.count({ where })) > 0 ? "SKIPPING" : null;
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

export async function hostsAnd(tx: Transaction, session: Session, ...statuses: ParticipantStatus[]): Promise<number[]> {
  return union(hostIdsOf(session), await playerIdsIn(tx, session.id, ...statuses));
}

/**
 * Gives players a status in a locked session, behind those who have it already, or removes them if it is null. Their
 * guests go. A trigger counts the seats, so the session is read again and returned.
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
