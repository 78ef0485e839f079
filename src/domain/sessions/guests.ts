import { z } from "zod";
import { conflict, forbidden, notFound } from "../../common/errors.ts";
import { parsePlainId } from "../../common/id.ts";
import { filled, line, parseInput } from "../../common/input.ts";
import type { Guest, Session } from "../../db/generated/client.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { refuseFull, vacate } from "./bookings.ts";
import { fillSeats } from "./fill-seats.ts";
import { refuseRemoved } from "./session-access.ts";
import { canManage, refuseEnded, refuseOver } from "./session-facts.ts";
import { inSessionTransaction, lockSessionOf } from "./session-locks.ts";
import { refuseOutsideSignUp } from "./sign-up-window.ts";

export type { Guest };

const newGuest = z.strictObject({ name: filled(line(100)) });

/** A seat is never free while someone waits, so a guest cannot jump the waitlist. */
export function addGuest(scope: Scope, sessionId: string, input: z.input<typeof newGuest>): Promise<Session> {
  const { name } = parseInput(newGuest, input);
  return inSessionTransaction(scope, { id: sessionId }, async (tx, { actor, session: before, status }) => {
    refuseRemoved(status);
    refuseOver(before, scope.clock());
    if (status !== "SEATED") throw conflict("NOT_SEATED", "Take a seat before you bring a guest.");
    const member = { sessionId: before.id, playerId: actor.id };
    const limit = before.guestsPerPlayer;
    if ((await tx.guest.count({ where: member })) >= limit)
      throw conflict(
        "LIMIT_REACHED",
        limit === 0 ? "This session takes no guests." : `You have reached the limit on guests, which is ${limit}.`,
      );
    refuseOutsideSignUp(actor, before, scope.clock());
    refuseFull(before);
    const guest = await tx.guest.create({ data: { ...member, name } });
    const session = await tx.session.findUniqueOrThrow({ where: { id: before.id } });
    await recordEvent(tx, scope, "guest.added", { session, guest });
    return session;
  });
}

export function removeGuest(scope: Scope, id: string): Promise<Session> {
  const where = { id: parsePlainId(id) };
  return inPlayerTransaction(scope, async (tx, actor) => {
    const guest = await tx.guest.findUnique({ where });
    if (!guest) throw notFound("guest");
    const { session: before } = await lockSessionOf(tx, actor, "guest", guest.sessionId);
    if (guest.playerId !== actor.id && !canManage(actor, before))
      throw forbidden("NOT_HOST", "Only the member who brought a guest, a host or an admin may remove them.");
    refuseEnded(before, scope.clock());
    await vacate(tx, scope, before, { playerId: guest.playerId, guestId: guest.id });
    // The guest may have gone while this waited for the lock.
    if ((await tx.guest.deleteMany({ where })).count === 0) throw notFound("guest");
    const session = await tx.session.findUniqueOrThrow({ where: { id: before.id } });
    await recordEvent(tx, scope, "guest.removed", { session, guest });
    return fillSeats(tx, scope, session);
  });
}
