import { HOUR, MINUTE } from "../../common/clock.ts";
import { conflict } from "../../common/errors.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { isOwnerOrAdmin } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { STAND_IN_GAME } from "../games/stand-in.ts";

export type { TableOpeners, Visibility } from "../../db/generated/enums.ts";
export type { Session };

export type SessionState = "OPEN" | "CLOSED";

/** A session and a series both have hosts. */
export type Hosted = Pick<Session, "ownerId" | "cohostIds">;

export const DEFAULT_DURATION_MINUTES = 180;
export const MAX_DURATION_MINUTES = 7 * 24 * 60;
export const MAX_CAPACITY = 1000;
export const LAST_REMINDER_LEAD = HOUR;

/** These players take part in a session, beside its hosts, and are told its news. */
export const TAKING_PART: ParticipantStatus[] = ["SEATED", "WAITING", "MAYBE"];

export function hasEnded(session: Pick<Session, "endsAt">, now: Date): boolean {
  return session.endsAt <= now;
}

/** A session is over once it has ended, and while it is cancelled. */
export function isOver(session: Session, now: Date): boolean {
  return session.isCancelled || hasEnded(session, now);
}

export function refuseEnded(session: Session, now: Date): void {
  if (hasEnded(session, now)) throw conflict("SESSION_ENDED", "This session has ended.");
}

export function refuseCancelled(session: Session): void {
  if (session.isCancelled) throw conflict("SESSION_CANCELLED", "This session is cancelled.");
}

export function refuseOver(session: Session, now: Date): void {
  refuseCancelled(session);
  refuseEnded(session, now);
}

export function hasGame(session: Pick<Session, "gameId">): boolean {
  return session.gameId !== null;
}

/** `origin` is the address at which the caller reached this server. It is used when no public address is set. */
export function urlOf({ settings }: Services, origin: string, { id }: { id: number }): string {
  return `${settings.publicUrl ?? origin}/sessions/${id}`;
}

export function seatsLeft(session: Session): number {
  return session.capacity - session.playerCount;
}

/** `isOpen` in `sessions.sql.ts` says the same for lists, and a test compares the two. */
export function stateOf(session: Session, now: Date): SessionState {
  return seatsLeft(session) > 0 && !isOver(session, now) ? "OPEN" : "CLOSED";
}

/** It began when it was made, and so looks for players at once. `sessions.sql.ts` says the same for lists. */
export function isPlayNow({ startsAt, createdAt, seriesId }: Session): boolean {
  return startsAt <= createdAt && seriesId === null;
}

export function playersNeeded({ minPlayers, playerCount }: Session): number {
  return Math.max((minPlayers ?? 0) - playerCount, 0);
}

export function durationMinutes(session: Session): number {
  return (session.endsAt.getTime() - session.startsAt.getTime()) / MINUTE;
}

export function isOwner(player: Player, { ownerId }: Hosted): boolean {
  return ownerId === player.id;
}

export function isCohost(player: Player, { cohostIds }: Hosted): boolean {
  return cohostIds.includes(player.id);
}

export function hostIdsOf({ ownerId, cohostIds }: Hosted): number[] {
  return ownerId === null ? cohostIds : [ownerId, ...cohostIds];
}

/** Only the owner and admins delete, transfer and appoint. */
export function hasOwnerRights(player: Player, { ownerId }: Hosted): boolean {
  return isOwnerOrAdmin(player, ownerId);
}

export function canManage(player: Player, hosted: Hosted): boolean {
  return hasOwnerRights(player, hosted) || isCohost(player, hosted);
}

export function visibleInviteCode(player: Player, hosted: Hosted & Pick<Session, "inviteCode">): string | null {
  return canManage(player, hosted) ? hosted.inviteCode : null;
}

/** Returns what to call a session wherever it is shown. */
export function displayName({ title }: Pick<Session, "title">, gameName: string | null): string {
  return title ?? gameName ?? STAND_IN_GAME.name;
}

export function turnedPrivate(before: Session, after: Session): boolean {
  return before.visibility === "PUBLIC" && after.visibility === "PRIVATE";
}

export function isMoved(before: Pick<Session, "startsAt">, after: Pick<Session, "startsAt">): boolean {
  return before.startsAt.getTime() !== after.startsAt.getTime();
}
