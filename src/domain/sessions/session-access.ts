import { forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { isSameSecret, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import { type Sql, sql } from "../../db/sql.ts";
import { lockRow } from "../core/act.ts";
import { rowsById } from "../core/batched.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { statusIn, viewerPlace } from "./participants.ts";
import { canManageSession } from "./session-facts.ts";

export type InviteCode = string | null | undefined;

/** Whether `key.viewer`, who is no admin, can see the session `s`. Every list and count uses it. */
export const VIEWER_CAN_SEE: Sql = sql`(s.visibility = 'PUBLIC' OR s."ownerId" = key.viewer OR EXISTS (
  SELECT FROM participants WHERE "sessionId" = s.id AND "playerId" = key.viewer AND status <> 'REMOVED'))`;

/** The twin of `VIEWER_CAN_SEE`, for a session that was loaded by id. A test holds the two together. */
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

const sessionById = rowsById<Session>("sessions");

export async function visibleSession(
  scope: Scope,
  id: number | null,
  inviteCode?: InviteCode,
): Promise<Session | null> {
  const session = await sessionById(scope, id);
  if (!session || session.visibility === "PUBLIC") return session;
  const place = await viewerPlace(scope, session);
  return canSee(actorOf(scope), session, place?.status ?? null, inviteCode) ? session : null;
}

export function findSession(scope: Scope, id: string): Promise<Session | null> {
  return visibleSession(scope, parseId(id));
}

export async function findSessionByInvite({ db }: Scope, code: string): Promise<Session | null> {
  const inviteCode = code.trim();
  return /^[\w-]{1,100}$/.test(inviteCode) ? db.client.session.findUnique({ where: { inviteCode } }) : null;
}

/**
 * Every change to a session or its seats takes this lock, which is what keeps seats exact. Also
 * gives the actor's status in it. A hidden session is refused exactly as an unknown one is.
 */
export async function lockSession(
  tx: Transaction,
  actor: Player,
  id: string,
  inviteCode?: InviteCode,
): Promise<{ session: Session; status: ParticipantStatus | null }> {
  const session = await lockRow<Session>(tx, "sessions", parseId(id), "NO KEY UPDATE");
  const status = session ? await statusIn(tx, session.id, actor.id) : null;
  if (!session || !canSee(actor, session, status, inviteCode)) throw notFound("session");
  return { session, status };
}

export async function lockManagedSession(tx: Transaction, actor: Player, id: string): Promise<Session> {
  const { session } = await lockSession(tx, actor, id);
  if (!canManageSession(actor, session)) throw forbidden("Only the session's owner or an admin may do that.");
  return session;
}
