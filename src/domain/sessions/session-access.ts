import { forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { isSameSecret, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { statusIn, viewerParticipant } from "./participants.ts";
import { canManageSession } from "./session-facts.ts";
import { sessionById } from "./sessions.loaders.ts";

export type InviteCode = string | null | undefined;

/** `viewerCanSee` in `sessions.sql.ts` says the same for lists, and a test compares the two. */
export function canSee(
  player: Player,
  session: Session,
  status: ParticipantStatus | null,
  inviteCode?: InviteCode,
): boolean {
  if (session.visibility === "PUBLIC" || canManageSession(player, session)) return true;
  if (status === "SEATED" || status === "WAITING") return true;
  return !!inviteCode && session.inviteCode !== null && isSameSecret(inviteCode.trim(), session.inviteCode);
}

export function newInviteCode(): string {
  return randomSecret(15);
}

/** Returns null for a text that cannot be a code, which may also be one that PostgreSQL would refuse. */
export function readInviteCode(text: InviteCode): string | null {
  const code = text?.trim() ?? "";
  return /^[\w-]{1,100}$/.test(code) ? code : null;
}

export async function visibleSession(
  scope: Scope,
  id: number | null,
  inviteCode?: InviteCode,
): Promise<Session | null> {
  const session = await sessionById(scope, id);
  if (!session || session.visibility === "PUBLIC") return session;
  const participant = await viewerParticipant(scope, session);
  return canSee(actorOf(scope), session, participant?.status ?? null, inviteCode) ? session : null;
}

export function findSession(scope: Scope, id: string): Promise<Session | null> {
  return visibleSession(scope, parseId("Session", id));
}

export async function findSessionByInvite({ db }: Scope, code: string): Promise<Session | null> {
  const inviteCode = readInviteCode(code);
  return inviteCode ? db.client.session.findUnique({ where: { inviteCode } }) : null;
}

/**
 * Every change to a session or its seats takes this lock, which keeps seats exact. It also returns the actor's status
 * in the session. A hidden session gets the same refusal as an unknown one.
 */
export async function lockSession(
  tx: Transaction,
  actor: Player,
  id: string,
  inviteCode?: InviteCode,
): Promise<{ session: Session; status: ParticipantStatus | null }> {
  const session = await lockRow(tx, "sessions", parseId("Session", id), "NO KEY UPDATE");
  const status = session ? await statusIn(tx, session.id, actor.id) : null;
  if (!session || !canSee(actor, session, status, inviteCode)) throw notFound("session");
  return { session, status };
}

export async function lockManagedSession(tx: Transaction, actor: Player, id: string): Promise<Session> {
  const { session } = await lockSession(tx, actor, id);
  if (!canManageSession(actor, session)) throw forbidden("Only the session's owner or an admin may do that.");
  return session;
}
