import { conflict, forbidden, Refusal } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import { act } from "../core/act.ts";
import type { Scope } from "../core/scope.ts";
import { lockPlayer } from "../players/player-reads.ts";
import { afterSeatChange, setStatus, statusIn } from "./participants.ts";
import { lockManagedSession, lockSession } from "./session-access.ts";
import { hasEnded, ownsSession, seatsLeft } from "./session-facts.ts";

async function seat(tx: Transaction, session: Session, playerId: number, now: Date): Promise<Session> {
  if (hasEnded(session, now)) throw conflict("This session has ended.");
  if (seatsLeft(session) === 0) throw new Refusal("SESSION_FULL", "Every seat is taken.");
  await setStatus(tx, session.id, playerId, "SEATED");
  return afterSeatChange(tx, session.id);
}

export function joinSession(scope: Scope, id: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const session = await lockSession(tx, id);
    const status = await statusIn(tx, session.id, actor.id);
    if (status === "REMOVED") throw forbidden("You were removed from this session. Ask its owner to add you.");
    return status === "SEATED" ? session : seat(tx, session, actor.id, scope.clock());
  });
}

export function leaveSession(scope: Scope, id: string): Promise<Session | null> {
  return act(scope, async (tx, actor) => {
    const session = await lockSession(tx, id);
    if (ownsSession(actor, session)) throw conflict("The owner cannot leave. Transfer the session or delete it.");
    if ((await statusIn(tx, session.id, actor.id)) !== "SEATED") return session;
    await setStatus(tx, session.id, actor.id, null);
    return afterSeatChange(tx, session.id);
  });
}

export function addPlayer(scope: Scope, sessionId: string, playerId: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const session = await lockManagedSession(tx, actor, sessionId);
    return (await statusIn(tx, session.id, player.id)) === "SEATED"
      ? session
      : seat(tx, session, player.id, scope.clock());
  });
}

export function removePlayer(scope: Scope, sessionId: string, playerId: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const session = await lockManagedSession(tx, actor, sessionId);
    if (ownsSession(player, session)) throw conflict("The owner cannot be removed. Transfer the session first.");
    if ((await statusIn(tx, session.id, player.id)) === null) throw conflict("That player is not in this session.");
    await setStatus(tx, session.id, player.id, "REMOVED");
    return afterSeatChange(tx, session.id);
  });
}

export function transferSession(scope: Scope, id: string, playerId: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const player = await lockPlayer(tx, playerId);
    const session = await lockManagedSession(tx, actor, id);
    if ((await statusIn(tx, session.id, player.id)) !== "SEATED")
      throw conflict("The new owner must hold a seat in this session.");
    return tx.session.update({ where: { id: session.id }, data: { ownerId: player.id } });
  });
}
