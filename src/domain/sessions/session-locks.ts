import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inLockedTransaction, requireUnsuspended } from "../core/transactions.ts";
import { readInviteCode, type InviteCode } from "./invite-codes.ts";
import { selectAndLockPlayerAndSession, type SessionStanding } from "./session-access.sql.ts";
import { refuseRemoved, requireHost } from "./session-access.ts";

export interface LockedSession extends SessionStanding {
  actor: Player;
  session: Session;
}

/** Locks the session that a guest, a comment or a poll belongs to. If it is hidden, that `thing` is not found. */
export async function lockSessionOf(
  tx: Transaction,
  player: Player,
  thing: string,
  sessionId: number | undefined,
  inviteCode?: InviteCode,
): Promise<LockedSession> {
  if (sessionId === undefined) throw notFound(thing);
  const key = { sessionId, playerId: player.id, code: readInviteCode(inviteCode) };
  const [row] = await queryIn(tx, selectAndLockPlayerAndSession(key));
  const { role, isSuspended: _, standing, ...session } = requireUnsuspended(row);
  if (session.id !== sessionId) throw notFound(thing);
  if (standing.canSee) return { ...standing, session, actor: { ...player, role } };
  if (standing.hasCode) refuseRemoved(standing.status);
  throw notFound(thing);
}

/**
 * Every change to a session or its seats takes this lock, which keeps seats exact. It also returns the actor's standing
 * in the session. A hidden session gets the same refusal as an unknown one.
 */
export function lockSession(
  tx: Transaction,
  actor: Player,
  id: string,
  inviteCode?: InviteCode,
): Promise<LockedSession> {
  return lockSessionOf(tx, actor, "session", parseId("Session", id), inviteCode);
}

export async function lockManagedSession(tx: Transaction, actor: Player, id: string): Promise<Session> {
  const { session } = await lockSession(tx, actor, id);
  requireHost(actor, session);
  return session;
}

/** Does what `inPlayerTransaction` and `lockSession` do, in one statement. */
export function inSessionTransaction<Result>(
  scope: Scope,
  { id, inviteCode }: { id: string; inviteCode?: InviteCode },
  work: (tx: Transaction, locked: LockedSession) => Promise<Result>,
): Promise<Result> {
  const actor = actorOf(scope);
  return inLockedTransaction(scope, (tx) => lockSession(tx, actor, id, inviteCode), work);
}

/** Does the same for an action that only the session's hosts and admins may take. */
export function inHostTransaction<Result>(
  scope: Scope,
  id: string,
  work: (tx: Transaction, session: Session, actor: Player) => Promise<Result>,
): Promise<Result> {
  return inSessionTransaction(scope, { id }, (tx, { session, actor }) => {
    requireHost(actor, session);
    return work(tx, session, actor);
  });
}
