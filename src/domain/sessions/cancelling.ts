import { z } from "zod";
import { clearable, paragraphs, parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { fillSeats } from "./fill-seats.ts";
import { refuseEnded } from "./session-facts.ts";
import { inHostTransaction } from "./session-locks.ts";

const cancellation = z.strictObject({ reason: clearable(paragraphs(500)) });

export function cancelSession(scope: Scope, id: string, input: z.input<typeof cancellation>): Promise<Session> {
  const { reason = null } = parseInput(cancellation, input);
  return inHostTransaction(scope, id, async (tx, before) => {
    if (before.isCancelled) return before;
    refuseEnded(before, scope.clock());
    const data = { isCancelled: true, cancelReason: reason, revision: { increment: 1 } };
    const session = await tx.session.update({ where: { id: before.id }, data });
    await recordEvent(tx, scope, "session.cancelled", { session });
    return session;
  });
}

export function reinstateSession(scope: Scope, id: string): Promise<Session> {
  return inHostTransaction(scope, id, async (tx, before) => {
    if (!before.isCancelled) return before;
    refuseEnded(before, scope.clock());
    const where = { id: before.id };
    const data = { isCancelled: false, cancelReason: null, revision: { increment: 1 } };
    const session = await fillSeats(tx, scope, await tx.session.update({ where, data }));
    await recordEvent(tx, scope, "session.reinstated", { session });
    // A listener may have seated the regulars who joined its series in the meantime.
    return tx.session.findUniqueOrThrow({ where });
  });
}
