import { badInput, conflict, forbidden } from "../../common/errors.ts";
import type { Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import { lockSeat, type SeatArgs } from "./on-behalf.ts";
import { holdsPlace, restingStatus, setStatus, statusIn } from "./participants.ts";
import { refuseFull, takePlaces, withdraw } from "./places.ts";
import { joinInOneStatement, leaveInOneStatement } from "./quick-seats.ts";
import { canSee, lockManagedSession, lockSession, refuseRemoved } from "./session-access.ts";
import { hostIdsOf, isOwner, MAX_CAPACITY, refuseCancelled, refuseEnded, seatsLeft } from "./session-facts.ts";

async function joinOrWait(scope: Scope, args: SeatArgs, mayWait: boolean): Promise<Session> {
  const joined = await joinInOneStatement(scope, args, mayWait);
  if (joined) return joined;
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { player, session, status } = await lockSeat(tx, actor, args);
    if (status === "REMOVED" && player.id !== actor.id)
      throw forbidden("That player was removed from this session. Ask a host to add them.");
    refuseRemoved(status);
    refuseCancelled(session);
    if (status === "SEATED") return session;
    refuseEnded(session, scope.clock());
    if (!mayWait) refuseFull(session);
    return status === "WAITING" ? session : takePlaces(tx, scope, session, [player.id], actor);
  });
}

export function joinSession(scope: Scope, args: SeatArgs): Promise<Session> {
  return joinOrWait(scope, args, false);
}

export function joinWaitlist(scope: Scope, args: SeatArgs): Promise<Session> {
  return joinOrWait(scope, args, true);
}

export async function leaveSession(scope: Scope, args: SeatArgs, keepsSeat = false): Promise<Session | null> {
  const ifVisible = (player: Player, session: Session, status: "SKIPPING" | null): Session | null =>
    canSee(player, session, status) ? session : null;
  const left = !keepsSeat && (await leaveInOneStatement(scope, args));
  if (left) return ifVisible(actorOf(scope), left, null);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { player, session: before, status: from } = await lockSeat(tx, actor, args);
    if (keepsSeat && from === "SEATED") throw conflict("That place in line has become a seat, which was kept.");
    if (isOwner(player, before) && from !== "WAITING")
      throw conflict("The owner cannot leave. Sit out or step down, or transfer the session or delete it.");
    if (!holdsPlace(from)) return before;
    refuseEnded(before, scope.clock());
    const to = await restingStatus(tx, before, player.id);
    const session = await withdraw(tx, scope, before, player.id, { from, to });
    if (player.id !== actor.id)
      await recordEvent(tx, scope, "seat.changedOnBehalf", { session, playerId: player.id, actor, change: "LEFT" });
    return ifVisible(actor, session, to);
  });
}

export function sitOut(scope: Scope, sessionId: string): Promise<Session> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { session, status: from } = await lockSession(tx, actor, sessionId);
    if (!hostIdsOf(session).includes(actor.id)) throw forbidden("Only a host can sit out. Leave the session instead.");
    if (!holdsPlace(from)) return session;
    refuseEnded(session, scope.clock());
    return withdraw(tx, scope, session, actor.id, { from, to: await restingStatus(tx, session, actor.id) });
  });
}

export function addPlayer(scope: Scope, sessionId: string, playerId: string, addSeat = false): Promise<Session> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const before = await lockManagedSession(tx, actor, sessionId);
    refuseSuspended(player);
    refuseCancelled(before);
    if ((await statusIn(tx, before.id, player.id)) === "SEATED") return before;
    refuseEnded(before, scope.clock());
    if (!addSeat) refuseFull(before);
    if (seatsLeft(before) === 0) {
      if (before.capacity === MAX_CAPACITY) throw badInput("addSeat", `must not make more than ${MAX_CAPACITY} seats`);
      await tx.session.update({ where: { id: before.id }, data: { capacity: { increment: 1 } } });
    }
    const session = await setStatus(tx, before, [player.id], "SEATED");
    await recordEvent(tx, scope, "seat.added", { session, playerId: player.id, actorId: actor.id });
    return session;
  });
}
