import type { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { parseInput, type Nullable } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { newInviteCode } from "./invite-codes.ts";
import { requireOwnerRights } from "./session-access.ts";
import { newSession, sessionChanges } from "./session-fields.ts";
import { inHostTransaction, inSessionTransaction } from "./session-locks.ts";
import { changeSession, draftOf, insertSession, removeSession } from "./session-writes.ts";
import { ONE_SESSION } from "./sessions.events.ts";

export function createSession(scope: Scope, input: z.input<typeof newSession>): Promise<Session> {
  const fields = parseInput(newSession, input);
  return inPlayerTransaction(scope, (tx, actor) =>
    insertSession(tx, scope, ONE_SESSION, draftOf(scope, actor, fields)),
  );
}

export function updateSession(
  scope: Scope,
  id: string,
  input: Nullable<z.input<typeof sessionChanges>>,
): Promise<Session> {
  const changes = parseInput(sessionChanges, input);
  return inHostTransaction(scope, id, (tx, session) => changeSession(tx, scope, ONE_SESSION, session, changes));
}

export function deleteSession(scope: Scope, id: string): Promise<number> {
  return inSessionTransaction(scope, { id }, async (tx, { actor, session }) => {
    requireOwnerRights(actor, session);
    return removeSession(tx, scope, ONE_SESSION, session);
  });
}

export function resetInviteCode(scope: Scope, id: string): Promise<Session> {
  return inHostTransaction(scope, id, async (tx, locked) => {
    if (locked.visibility === "PUBLIC") throw conflict("NOT_PRIVATE", "A public session has no invite code.");
    const session = await tx.session.update({ where: { id: locked.id }, data: { inviteCode: newInviteCode() } });
    await recordEvent(tx, scope, "session.inviteCodeReset", { session });
    return session;
  });
}
