import { forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { isSameSecret, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { lockRow } from "../core/transactions.ts";
import { statusIn, viewerParticipant, viewerWasRemoved } from "./participants.ts";
import { canManage, hasOwnerRights, type Visibility } from "./session-facts.ts";
import { sessionById } from "./sessions.loaders.ts";

export type InviteCode = string | null | undefined;

export interface LockedSession {
  session: Session;
  status: ParticipantStatus | null;
}

/** `viewerCanSee` in `sessions.sql.ts` says the same for lists, and a test compares the two. */
export function canSee(player: Player, session: Session, status: ParticipantStatus | null): boolean {
  return session.visibility === "PUBLIC" || canManage(player, session) || (status !== null && status !== "REMOVED");
}

export function hasInviteCode({ inviteCode }: Pick<Session, "inviteCode">, given: InviteCode): boolean {
  return !!given && inviteCode !== null && isSameSecret(given.trim(), inviteCode);
}

/** A private session is opened by its own code, and by that of its series. */
export async function isOpenedBy(tx: Transaction, session: Session, given: InviteCode): Promise<boolean> {
  if (hasInviteCode(session, given)) return true;
  const inviteCode = readInviteCode(given);
  if (inviteCode === null || session.seriesId === null) return false;
  return (await tx.series.count({ where: { publicId: session.seriesId, inviteCode } })) > 0;
}

/** Returns the code for a session or a series of this visibility. One that is private already keeps its own. */
export function inviteCodeFor(visibility: Visibility, current: string | null = null): string | null {
  return visibility === "PRIVATE" ? (current ?? newInviteCode()) : null;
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
  const isVisible =
    (await viewerCanSee(scope, session)) || (!!inviteCode && (await isOpenedBy(scope.db.client, session, inviteCode)));
  return isVisible ? session : null;
}

/** This is false for a caller who has reached a private session only by its code. */
export async function viewerCanSee(scope: Scope, session: Session): Promise<boolean> {
  if (session.visibility === "PUBLIC") return true;
  return canSee(actorOf(scope), session, (await viewerParticipant(scope, session))?.status ?? null);
}

/** Anyone who can see a session may comment and vote there, unless they were removed from it. */
export async function viewerCanTakePart(scope: Scope, session: Session): Promise<boolean> {
  return (await viewerCanSee(scope, session)) && !(await viewerWasRemoved(scope, session));
}

export function findSession(scope: Scope, id: string, inviteCode: InviteCode): Promise<Session | null> {
  return visibleSession(scope, parseId("Session", id), inviteCode);
}

/** The code of a series gives its next date, or its last if none is coming. */
export async function findSessionByInvite({ db, clock }: Scope, code: string): Promise<Session | null> {
  const inviteCode = readInviteCode(code);
  if (inviteCode === null) return null;
  const { session } = db.client;
  const series = { inviteCode };
  return (
    (await session.findUnique({ where: { inviteCode } })) ??
    (await session.findFirst({
      where: { series, isCancelled: false, endsAt: { gt: clock() } },
      orderBy: { startsAt: "asc" },
    })) ??
    session.findFirst({ where: { series }, orderBy: { startsAt: "desc" } })
  );
}

/**
 * Every change to a session or its seats takes this lock, which keeps seats exact. It also returns the actor's status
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

/** Locks the session that a guest, a comment or a poll belongs to. If it is hidden, that `thing` is not found. */
export async function lockSessionOf(
  tx: Transaction,
  actor: Player,
  thing: string,
  sessionId: number | undefined,
  inviteCode?: InviteCode,
): Promise<LockedSession> {
  const session = await lockRow(tx, "sessions", sessionId ?? 0, "NO KEY UPDATE");
  const status = session ? await statusIn(tx, session.id, actor.id) : null;
  if (!session || !(canSee(actor, session, status) || (await isOpenedBy(tx, session, inviteCode))))
    throw notFound(thing);
  return { session, status };
}

export function requireHost(actor: Player, session: Session): void {
  if (!canManage(actor, session)) throw forbidden("Only the session's hosts or an admin may do that.");
}

export function requireOwnerRights(actor: Player, session: Session): void {
  if (!hasOwnerRights(actor, session)) throw forbidden("Only the session's owner or an admin may do that.");
}

export function refuseRemoved(status: ParticipantStatus | null): void {
  if (status === "REMOVED") throw forbidden("You were removed from this session. Ask a host to add you.");
}

export async function lockManagedSession(tx: Transaction, actor: Player, id: string): Promise<Session> {
  const { session } = await lockSession(tx, actor, id);
  requireHost(actor, session);
  return session;
}
