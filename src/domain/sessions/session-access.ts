import { forbidden } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { readInviteCode, type InviteCode } from "./invite-codes.ts";
import { viewerWasRemoved } from "./participants.ts";
import { selectSessionByInvite, selectSessionStandings, type SessionStanding } from "./session-access.sql.ts";
import { canManage, hasOwnerRights } from "./session-facts.ts";
import { sessionById, standingBySessionAndPlayer } from "./sessions.loaders.ts";

/** Tells whether a series' code and its regulars get into this date of it. */
export function isOpenToSeries({ visibility, isOpenedBySeries }: Session): boolean {
  return visibility === "PUBLIC" || isOpenedBySeries;
}

/** Returns the standings of some players in a session that exists, in their order. */
export async function standingsIn(
  tx: Transaction,
  { id: sessionId }: Session,
  playerIds: number[],
  inviteCode?: InviteCode,
): Promise<SessionStanding[]> {
  const keys = playerIds.map((playerId) => ({ sessionId, playerId, code: readInviteCode(inviteCode) }));
  return (await queryIn(tx, selectSessionStandings(keys))).map(({ standing }) => standing as SessionStanding);
}

export async function standingIn(
  tx: Transaction,
  session: Session,
  playerId: number,
  inviteCode?: InviteCode,
): Promise<SessionStanding> {
  return (await standingsIn(tx, session, [playerId], inviteCode))[0] as SessionStanding;
}

export async function canSeeIn(tx: Transaction, session: Session, playerId: number): Promise<boolean> {
  return (await standingIn(tx, session, playerId)).canSee;
}

/** Without `inviteCode`, this is false for a caller who has reached a private session only by its code. */
export async function viewerCanSee(scope: Scope, session: Session, inviteCode?: InviteCode): Promise<boolean> {
  // The predicate holds for everyone here. Asking it would cost a statement, and subscribers their shared result.
  if (session.visibility === "PUBLIC") return true;
  const key = { sessionId: session.id, playerId: actorOf(scope).id, code: readInviteCode(inviteCode) };
  return (await standingBySessionAndPlayer(scope, key))?.canSee ?? false;
}

export async function visibleSession(
  scope: Scope,
  id: number | null,
  inviteCode?: InviteCode,
): Promise<Session | null> {
  const session = await sessionById(scope, id);
  return session && (await viewerCanSee(scope, session, inviteCode)) ? session : null;
}

/** Anyone who can see a session may comment and vote there, unless they were removed from it. */
export async function viewerCanTakePart(scope: Scope, session: Session): Promise<boolean> {
  return (await viewerCanSee(scope, session)) && !(await viewerWasRemoved(scope, session));
}

export function findSession(scope: Scope, id: string, inviteCode: InviteCode): Promise<Session | null> {
  return visibleSession(scope, parseId("Session", id), inviteCode);
}

/** Guests may call this. */
export async function findSessionByInvite({ db, clock, caller }: Scope, text: string): Promise<Session | null> {
  const code = readInviteCode(text);
  if (code === null) return null;
  return (await db.query(selectSessionByInvite(caller?.player.id ?? null, code, clock())))[0] ?? null;
}

export function requireHost(actor: Player, session: Session): void {
  if (!canManage(actor, session)) throw forbidden("NOT_HOST", "Only the session's hosts or an admin may do that.");
}

export function requireOwnerRights(actor: Player, session: Session): void {
  if (!hasOwnerRights(actor, session))
    throw forbidden("NOT_OWNER", "Only the session's owner or an admin may do that.");
}

export function refuseRemoved(status: ParticipantStatus | null): void {
  if (status === "REMOVED") throw forbidden("REMOVED", "You were removed from this session. Ask a host to add you.");
}
