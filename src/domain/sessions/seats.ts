import { conflict, forbidden, Refusal } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { fillSeats } from "./fill-seats.ts";
import { lockSeat, type SeatArgs } from "./on-behalf.ts";
import { setStatus, statusIn } from "./participants.ts";
import { joinInOneStatement, leaveInOneStatement } from "./quick-seats.ts";
import { canSee, lockManagedSession } from "./session-access.ts";
import { hasEnded, ownsSession, seatsLeft } from "./session-facts.ts";

const MAX_WAITING = 1000;

export function refuseEnded(session: Session, now: Date): void {
  if (hasEnded(session, now)) throw conflict("This session has ended.");
}

function refuseFull(session: Session): void {
  if (seatsLeft(session) === 0)
    throw new Refusal("SESSION_FULL", "Every seat is taken. The waitlist gets the next one.");
}

async function refuseFullWaitlist(tx: Transaction, session: Session): Promise<void> {
  if ((await tx.participant.count({ where: { sessionId: session.id, status: "WAITING" } })) >= MAX_WAITING)
    throw new Refusal("SESSION_FULL", `Every seat is taken, and ${MAX_WAITING} players are waiting.`);
}

async function joinOrWait(scope: Scope, args: SeatArgs, mayWait: boolean): Promise<Session> {
  const joined = await joinInOneStatement(scope, args, mayWait);
  if (joined) return joined;
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { player, session: before, status: current } = await lockSeat(tx, actor, args);
    const isOwnSeat = player.id === actor.id;
    if (current === "REMOVED") {
      const [who, whom] = isOwnSeat ? ["You were", "you"] : ["That player was", "them"];
      throw forbidden(`${who} removed from this session. Ask its owner to add ${whom}.`);
    }
    if (current === "SEATED") return before;
    refuseEnded(before, scope.clock());
    if (!mayWait) refuseFull(before);
    const status = seatsLeft(before) > 0 ? "SEATED" : "WAITING";
    if (status === current) return before;
    if (status === "WAITING") await refuseFullWaitlist(tx, before);
    const seat = { session: await setStatus(tx, before, [player.id], status), playerId: player.id };
    await recordEvent(tx, scope, "seat.joined", { ...seat, status });
    if (!isOwnSeat) await recordEvent(tx, scope, "seat.changedOnBehalf", { ...seat, actor, change: status });
    return seat.session;
  });
}

export function joinSession(scope: Scope, args: SeatArgs): Promise<Session> {
  return joinOrWait(scope, args, false);
}

export function joinWaitlist(scope: Scope, args: SeatArgs): Promise<Session> {
  return joinOrWait(scope, args, true);
}

/** Takes a seated or waiting player out of a locked session, and gives a freed seat to the next in line. */
export async function giveUpPlace(
  tx: Transaction,
  services: Services,
  before: Session,
  playerId: number,
): Promise<Session> {
  const session = await setStatus(tx, before, [playerId], null);
  await recordEvent(tx, services, "seat.left", { session, playerId });
  return fillSeats(tx, services, session);
}

export async function leaveSession(scope: Scope, args: SeatArgs): Promise<Session | null> {
  const ifStillVisible = (player: Player, session: Session): Session | null =>
    canSee(player, session, null) ? session : null;
  const left = await leaveInOneStatement(scope, args);
  if (left) return ifStillVisible(actorOf(scope), left);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { player, session: before, status } = await lockSeat(tx, actor, args);
    if (ownsSession(player, before) && status !== "WAITING")
      throw conflict("The owner cannot leave. Transfer the session or delete it.");
    if (status === null || status === "REMOVED") return before;
    refuseEnded(before, scope.clock());
    const session = await giveUpPlace(tx, scope, before, player.id);
    if (player.id !== actor.id)
      await recordEvent(tx, scope, "seat.changedOnBehalf", { session, playerId: player.id, actor, change: "LEFT" });
    return ifStillVisible(actor, session);
  });
}

export function addPlayer(scope: Scope, sessionId: string, playerId: string): Promise<Session> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const before = await lockManagedSession(tx, actor, sessionId);
    if (player.isSuspended) throw conflict("That player is suspended.");
    if ((await statusIn(tx, before.id, player.id)) === "SEATED") return before;
    refuseEnded(before, scope.clock());
    refuseFull(before);
    const session = await setStatus(tx, before, [player.id], "SEATED");
    await recordEvent(tx, scope, "seat.added", { session, playerId: player.id, actorId: actor.id });
    return session;
  });
}

export function removePlayer(scope: Scope, sessionId: string, playerId: string): Promise<Session> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const before = await lockManagedSession(tx, actor, sessionId);
    if (ownsSession(player, before)) throw conflict("The owner cannot be removed. Transfer the session first.");
    const status = await statusIn(tx, before.id, player.id);
    if (status === null) throw conflict("That player is not in this session.");
    if (status === "REMOVED") return before;
    refuseEnded(before, scope.clock());
    const session = await setStatus(tx, before, [player.id], "REMOVED");
    await recordEvent(tx, scope, "seat.removed", { session, playerId: player.id, actorId: actor.id });
    return fillSeats(tx, scope, session);
  });
}

export async function changeOwner(
  tx: Transaction,
  services: Services,
  before: Session,
  ownerId: number,
): Promise<Session> {
  if (ownerId === before.ownerId) return before;
  const session = await tx.session.update({ where: { id: before.id }, data: { ownerId } });
  await recordEvent(tx, services, "session.transferred", { session, formerOwnerId: before.ownerId, ownerId });
  return session;
}

export function transferSession(scope: Scope, id: string, playerId: string): Promise<Session> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const session = await lockManagedSession(tx, actor, id);
    if ((await statusIn(tx, session.id, player.id)) !== "SEATED")
      throw conflict("The new owner must hold a seat in this session.");
    return changeOwner(tx, scope, session, player.id);
  });
}
