import { MINUTE } from "../../common/clock.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { isOwnerOrAdmin } from "../core/scope.ts";

export type { Session };
export type { Visibility } from "../../db/generated/enums.ts";

export type SessionState = "OPEN" | "CLOSED";

export const MAX_DURATION_MINUTES = 7 * 24 * 60;

export function hasEnded(session: Pick<Session, "endsAt">, now: Date): boolean {
  return session.endsAt <= now;
}

export function seatsLeft(session: Session): number {
  return session.capacity - session.playerCount;
}

/** `isOpen` in `sessions.sql.ts` says the same for lists, and a test compares the two. */
export function stateOf(session: Session, now: Date): SessionState {
  return seatsLeft(session) > 0 && !hasEnded(session, now) ? "OPEN" : "CLOSED";
}

export function durationMinutes(session: Session): number {
  return (session.endsAt.getTime() - session.startsAt.getTime()) / MINUTE;
}

export function ownsSession(player: Player, session: Session): boolean {
  return session.ownerId === player.id;
}

export function canManageSession(player: Player, session: Session): boolean {
  return isOwnerOrAdmin(player, session.ownerId);
}

export function visibleInviteCode(player: Player, session: Session): string | null {
  return canManageSession(player, session) ? session.inviteCode : null;
}

/** Returns what to call a session wherever it is shown. */
export function displayName({ title }: Pick<Session, "title">, gameName: string): string {
  return title ?? gameName;
}

export function turnedPrivate(before: Session, after: Session): boolean {
  return before.visibility === "PUBLIC" && after.visibility === "PRIVATE";
}

export function isMoved(before: Pick<Session, "startsAt">, after: Pick<Session, "startsAt">): boolean {
  return before.startsAt.getTime() !== after.startsAt.getTime();
}
