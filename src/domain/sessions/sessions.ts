import type { z } from "zod";
import { conflict } from "../../common/errors.ts";
import { type Nullable, parseInput } from "../../common/input.ts";
import type { Session } from "../../db/generated/client.ts";
import { act } from "../core/act.ts";
import type { Scope } from "../core/scope.ts";
import { lockManagedSession, newInviteCode } from "./session-access.ts";
import { checkStart, newSession, sessionChanges } from "./session-fields.ts";
import { publishChange } from "./session-news.ts";
import { changeSession, insertSession, removeSession } from "./session-writes.ts";

export function createSession(scope: Scope, input: z.input<typeof newSession>): Promise<Session> {
  const fields = parseInput(newSession, input);
  const startsAt = fields.startsAt ?? scope.clock();
  checkStart(startsAt, scope.clock());
  return act(scope, (tx, actor) =>
    insertSession(tx, scope, actor, {
      ...fields,
      startsAt,
      timeZone: fields.timeZone ?? actor.timeZone,
      seriesId: null,
      isMonthly: false,
    }),
  );
}

export function updateSession(
  scope: Scope,
  id: string,
  input: Nullable<z.input<typeof sessionChanges>>,
): Promise<Session> {
  const changes = parseInput(sessionChanges, input);
  return act(scope, async (tx, actor) =>
    changeSession(tx, scope, actor, await lockManagedSession(tx, actor, id), changes),
  );
}

export function deleteSession(scope: Scope, id: string): Promise<number> {
  return act(scope, async (tx, actor) => removeSession(tx, scope, actor, await lockManagedSession(tx, actor, id)));
}

export function resetInviteCode(scope: Scope, id: string): Promise<Session> {
  return act(scope, async (tx, actor) => {
    const session = await lockManagedSession(tx, actor, id);
    if (session.visibility === "PUBLIC") throw conflict("A public session has no invite code.");
    publishChange(tx, session);
    return tx.session.update({ where: { id: session.id }, data: { inviteCode: newInviteCode() } });
  });
}
