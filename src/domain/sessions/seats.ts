import { conflict, forbidden, Refusal } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import type { ParticipantStatus, Session } from "../../db/generated/client.ts";
import { act } from "../core/act.ts";
import type { Scope, Services } from "../core/scope.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { fillSeats } from "./fill-seats.ts";
import { setStatus, statusIn } from "./participants.ts";
import { joinQuickly, leaveQuickly } from "./quick-seats.ts";
import { canSee, type InviteCode, lockManagedSession, lockSession } from "./session-access.ts";
import { hasEnded, ownsSession, seatsLeft } from "./session-facts.ts";
import { publishChange, tell } from "./session-news.ts";

const MAX_WAITING = 1000;

export function refuseEnded(session: Session, now: Date): void {
  if (hasEnded(session, now)) throw conflict("This session has ended.");
}

async function seat(tx: Transaction, session: Session, playerId: number, now: Date): Promise<Session> {
  refuseEnded(session, now);
  if (seatsLeft(session) === 0)
    throw new Refusal("SESSION_FULL", "Every seat is taken. The waitlist gets the next one.");
  await setStatus(tx, session.id, playerId, "SEATED");
  publishChange(tx, session);
  return { ...session, playerCount: session.playerCount + 1 };
}

async function enqueue(tx: Transaction, session: Session, playerId: number): Promise<Session> {
  if ((await tx.participant.count({ where: { sessionId: session.id, status: "WAITING" } })) >= MAX_WAITING) {
    throw new Refusal("SESSION_FULL", `Every seat is taken, and ${MAX_WAITING} players are waiting.`);
  }
  await setStatus(tx, session.id, playerId, "WAITING");
  publishChange(tx, session);
  return session;
}

/** Takes a player out of a locked session, and gives their seat, if they had one, to the next in line. */
export async function unseat(
  tx: Transaction,
  services: Services,
  session: Session,
  player: { id: number; from: ParticipantStatus; to: "REMOVED" | null },
): Promise<Session> {
  await setStatus(tx, session.id, player.id, player.to);
  publishChange(tx, session, { lostTo: [player.id] });
  return player.from === "SEATED"
    ? fillSeats(tx, services, { ...session, playerCount: session.playerCount - 1 })
    : session;
}

async function enter(scope: Scope, id: string, inviteCode: InviteCode, isWillingToWait: boolean): Promise<Session> {
  const joined = await joinQuickly(scope, id);
  if (joined) return joined;
  return act(scope, async (tx, actor) => {
    const { session, status } = await lockSession(tx, actor, id, inviteCode);
    if (status === "REMOVED") throw forbidden("You were removed from this session. Ask its owner to add you.");
    if (status === "SEATED") return session;
    if (!isWillingToWait || seatsLeft(session) > 0) return seat(tx, session, actor.id, scope.clock());
    refuseEnded(session, scope.clock());
    return status === "WAITING" ? session : enqueue(tx, session, actor.id);
  });
}

export function joinSession(scope: Scope, id: string, inviteCode?: InviteCode): Promise<Session> {
  return enter(scope, id, inviteCode, false);
}

export function joinWaitlist(scope: Scope, id: string, inviteCode?: InviteCode): Promise<Session> {
  return enter(scope, id, inviteCode, true);
}

export async function leaveSession(scope: Scope, id: string): Promise<Session | null> {
  const quicklyLeft = await leaveQuickly(scope, id);
  if (quicklyLeft) return quicklyLeft;
  return act(scope, async (tx, actor) => {
    const { session, status } = await lockSession(tx, actor, id);
    if (ownsSession(actor, session) && status !== "WAITING")
      throw conflict("The owner cannot leave. Transfer the session or delete it.");
    if (status === null || status === "REMOVED") return session;
    refuseEnded(session, scope.clock());
    const left = await unseat(tx, scope, session, { id: actor.id, from: status, to: null });
    return canSee(actor, left, null) ? left : null;
  });
}

export function addPlayer(scope: Scope, sessionId: string, playerId: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const session = await lockManagedSession(tx, actor, sessionId);
    if (player.isSuspended) throw conflict("That player is suspended.");
    if ((await statusIn(tx, session.id, player.id)) === "SEATED") return session;
    const seated = await seat(tx, session, player.id, scope.clock());
    if (player.id !== actor.id) await tell(tx, scope, [player.id], "SEATED", session);
    return seated;
  });
}

export function removePlayer(scope: Scope, sessionId: string, playerId: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const session = await lockManagedSession(tx, actor, sessionId);
    if (ownsSession(player, session)) throw conflict("The owner cannot be removed. Transfer the session first.");
    const status = await statusIn(tx, session.id, player.id);
    if (status === null) throw conflict("That player is not in this session.");
    if (status === "REMOVED") return session;
    refuseEnded(session, scope.clock());
    await tell(tx, scope, [player.id], "REMOVED", session);
    return unseat(tx, scope, session, { id: player.id, from: status, to: "REMOVED" });
  });
}

export async function handOver(
  tx: Transaction,
  services: Services,
  session: Session,
  ownerId: number,
): Promise<Session> {
  if (ownerId === session.ownerId) return session;
  await tell(tx, services, [ownerId], "MADE_OWNER", session);
  publishChange(tx, session, { lostTo: session.ownerId === null ? [] : [session.ownerId] });
  return tx.session.update({ where: { id: session.id }, data: { ownerId } });
}

export function transferSession(scope: Scope, id: string, playerId: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const session = await lockManagedSession(tx, actor, id);
    if ((await statusIn(tx, session.id, player.id)) !== "SEATED")
      throw conflict("The new owner must hold a seat in this session.");
    return handOver(tx, scope, session, player.id);
  });
}
