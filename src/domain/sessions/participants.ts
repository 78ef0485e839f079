import { union } from "es-toolkit";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { replaceStatuses, type ParticipantInLine } from "./participants.sql.ts";
import { hostIdsOf, TAKING_PART } from "./session-facts.ts";
import { participantBySessionAndPlayer } from "./sessions.loaders.ts";

/** Each of these statuses lets a player see a private session. */
export const INSIDER_STATUSES: ParticipantStatus[] = [...TAKING_PART, "CANNOT_COME", "SKIPPING"];

/** A booking is a seat, or a position on the waitlist. */
export function isBooked(status: ParticipantStatus | null): status is "SEATED" | "WAITING" {
  return status === "SEATED" || status === "WAITING";
}

export function viewerParticipant(scope: Scope, session: Session): Promise<ParticipantInLine | null> {
  return participantBySessionAndPlayer(scope, { sessionId: session.id, playerId: actorOf(scope).id });
}

export async function viewerIsSeated(scope: Scope, session: Session): Promise<boolean> {
  return (await viewerParticipant(scope, session))?.status === "SEATED";
}

export async function viewerWasRemoved(scope: Scope, session: Session): Promise<boolean> {
  return (await viewerParticipant(scope, session))?.status === "REMOVED";
}

export async function viewerWaitlistPosition(scope: Scope, session: Session): Promise<number | null> {
  return (await viewerParticipant(scope, session))?.waitlistPosition ?? null;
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

export async function hostAndParticipantIds(
  tx: Transaction,
  session: Session,
  ...statuses: ParticipantStatus[]
): Promise<number[]> {
  return union(hostIdsOf(session), await playerIdsIn(tx, session.id, ...statuses));
}

/**
 * Gives players a status in a locked session, behind those who have it already, or removes them if it is null. Their
 * guests go.
 */
export async function setStatus(
  tx: Transaction,
  { id: sessionId }: Session,
  playerIds: number[],
  status: ParticipantStatus | null,
): Promise<{ session: Session; othersWaiting: number }> {
  const [row] = await queryIn(tx, replaceStatuses({ sessionId, playerIds, status }));
  const { othersWaiting, ...session } = row as NonNullable<typeof row>;
  return { session, othersWaiting };
}
