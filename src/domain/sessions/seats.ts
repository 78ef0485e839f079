import { isNil } from "es-toolkit";
import { badInput, conflict, forbidden } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { refuseBlocked, refuseKeptOut } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import { book, refuseFull, withdraw } from "./bookings.ts";
import type { InviteCode } from "./invite-codes.ts";
import { inOrderOfArrival } from "./join-order.ts";
import { lockSeatOnBehalf } from "./on-behalf.ts";
import { isBooked, setStatus, statusIn } from "./participants.ts";
import { refuseRemoved } from "./session-access.ts";
import { hostIdsOf, isOwner, MAX_CAPACITY, refuseCancelled, refuseEnded, seatsLeft } from "./session-facts.ts";
import { inSessionTransaction, type LockedSession, lockManagedSession } from "./session-locks.ts";
import { refuseOutsideSignUp } from "./sign-up-window.ts";

export interface SeatArgs {
  id: string;
  inviteCode?: InviteCode;
  onBehalfOf?: string | null;
}

/** `player` is the one whose seat it is. */
function inSeatTransaction<Result>(
  scope: Scope,
  { onBehalfOf, ...args }: SeatArgs,
  work: (tx: Transaction, locked: LockedSession & { player: Player }) => Promise<Result>,
): Promise<Result> {
  return isNil(onBehalfOf)
    ? inSessionTransaction(scope, args, (tx, locked) => work(tx, { ...locked, player: locked.actor }))
    : inPlayerTransaction(scope, async (tx, actor) => work(tx, await lockSeatOnBehalf(tx, actor, onBehalfOf, args)));
}

/** Books a locked session for the actor, or for the player whom they act for, under all of its rules. */
export async function takeSeat(
  tx: Transaction,
  scope: Scope,
  { actor, player, session, status, isKeptOut }: LockedSession & { player: Player },
  { mayWait }: { mayWait: boolean },
): Promise<Session> {
  if (status === "REMOVED" && player.id !== actor.id)
    throw forbidden("PLAYER_REMOVED", "That player was removed from this session. Ask a host to add them.");
  refuseRemoved(status);
  refuseCancelled(session);
  if (status === "SEATED") return session;
  refuseEnded(session, scope.clock());
  if (player.id !== actor.id) await refuseBlocked(tx, player, hostIdsOf(session));
  else refuseKeptOut(isKeptOut && status !== "WAITING");
  if (status !== "WAITING") refuseOutsideSignUp(actor, session, scope.clock());
  if (!mayWait) refuseFull(session);
  return status === "WAITING" ? session : book(tx, scope, session, [player.id], actor);
}

function joinOrWait(scope: Scope, args: SeatArgs, mayWait: boolean): Promise<Session> {
  return inOrderOfArrival(scope, parseId("Session", args.id), () =>
    inSeatTransaction(scope, args, (tx, locked) => takeSeat(tx, scope, locked, { mayWait })),
  );
}

export function joinSession(scope: Scope, args: SeatArgs): Promise<Session> {
  return joinOrWait(scope, args, false);
}

export function joinWaitlist(scope: Scope, args: SeatArgs): Promise<Session> {
  return joinOrWait(scope, args, true);
}

/** Returns null if the session is now hidden from the actor. */
export function leaveSession(scope: Scope, args: SeatArgs, keepsSeat = false): Promise<Session | null> {
  return inSeatTransaction(scope, args, async (tx, locked) => {
    const { actor, player, session: before, status: from, restingStatus: to } = locked;
    if (keepsSeat && from === "SEATED")
      throw conflict("SEATED", "That position in line has become a seat, which was kept.");
    if (isOwner(player, before) && from !== "WAITING")
      throw conflict(
        "PLAYER_IS_OWNER",
        "The owner cannot leave. Sit out or step down, or transfer the session or delete it.",
      );
    if (!isBooked(from)) return before;
    refuseEnded(before, scope.clock());
    const session = await withdraw(tx, scope, before, player.id, { from, to });
    if (player.id === actor.id) return locked.canSeeAtRest ? session : null;
    await recordEvent(tx, scope, "seat.changedOnBehalf", { session, playerId: player.id, change: "LEFT" });
    return session;
  });
}

export function sitOut(scope: Scope, sessionId: string): Promise<Session> {
  return inSessionTransaction(
    scope,
    { id: sessionId },
    async (tx, { actor, session, status: from, restingStatus: to }) => {
      if (!hostIdsOf(session).includes(actor.id))
        throw forbidden("NOT_HOST", "Only a host can sit out. Leave the session instead.");
      if (!isBooked(from)) return session;
      refuseEnded(session, scope.clock());
      return withdraw(tx, scope, session, actor.id, { from, to });
    },
  );
}

export function addPlayer(scope: Scope, sessionId: string, playerId: string, addSeat = false): Promise<Session> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const before = await lockManagedSession(tx, actor, sessionId);
    refuseSuspended(player);
    refuseCancelled(before);
    if ((await statusIn(tx, before.id, player.id)) === "SEATED") return before;
    refuseEnded(before, scope.clock());
    await refuseBlocked(tx, player, hostIdsOf(before));
    if (!addSeat) refuseFull(before);
    if (seatsLeft(before) === 0) {
      if (before.capacity === MAX_CAPACITY) throw badInput("addSeat", `must not make more than ${MAX_CAPACITY} seats`);
      await tx.session.update({ where: { id: before.id }, data: { capacity: { increment: 1 } } });
    }
    const { session } = await setStatus(tx, before, [player.id], "SEATED");
    await recordEvent(tx, scope, "seat.added", { session, playerId: player.id });
    return session;
  });
}
