import { forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { isSameSecret, randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Prisma, Session } from "../../db/generated/client.ts";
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

/** Tells whether a series' code and its regulars get into this date of it. */
export function isReachedBySeries({ visibility, isOpenedBySeries }: Session): boolean {
  return visibility === "PUBLIC" || isOpenedBySeries;
}

function seriesOpenedBy(inviteCode: string, playerId: number): Prisma.SeriesWhereInput {
  return { inviteCode, members: { none: { playerId, status: "REMOVED" } } };
}

/**
 * Tells whether the code is the session's own, or that of a series which opens it. The caller must check that the player
 * was not removed from the session.
 */
export async function isCodeOf(tx: Transaction, session: Session, given: InviteCode, player: Player): Promise<boolean> {
  if (hasInviteCode(session, given)) return true;
  const inviteCode = readInviteCode(given);
  if (inviteCode === null || session.seriesId === null || !session.isOpenedBySeries) return false;
  return (
    (await tx.series.count({ where: { publicId: session.seriesId, ...seriesOpenedBy(inviteCode, player.id) } })) > 0
  );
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
  if (await viewerCanSee(scope, session)) return session;
  if (!inviteCode || (await viewerWasRemoved(scope, session))) return null;
  return (await isCodeOf(scope.db.client, session, inviteCode, actorOf(scope))) ? session : null;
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

/** The code of a series gives the next date that it opens, or the last if none is coming. Guests may call this. */
export async function findSessionByInvite({ db, clock, caller }: Scope, code: string): Promise<Session | null> {
  const inviteCode = readInviteCode(code);
  if (inviteCode === null) return null;
  const { session } = db.client;
  const playerId = caller?.player.id ?? 0;
  const notRemoved = { participants: { none: { playerId, status: "REMOVED" } } } as const;
  const opened: Prisma.SessionWhereInput = {
    ...notRemoved,
    series: seriesOpenedBy(inviteCode, playerId),
    OR: [{ visibility: "PUBLIC" }, { isOpenedBySeries: true }],
  };
  return (
    (await session.findUnique({ where: { inviteCode, ...notRemoved } })) ??
    (await session.findFirst({
      where: { ...opened, isCancelled: false, endsAt: { gt: clock() } },
      orderBy: { startsAt: "asc" },
    })) ??
    session.findFirst({ where: opened, orderBy: { startsAt: "desc" } })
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
  if (!session) throw notFound(thing);
  if (!canSee(actor, session, status)) {
    if (!(await isCodeOf(tx, session, inviteCode, actor))) throw notFound(thing);
    refuseRemoved(status);
  }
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
