import { forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Transaction } from "../../db/database.ts";
import type { Player, Session } from "../../db/generated/client.ts";
import { lockRow } from "../core/act.ts";
import { rowsById } from "../core/batched.ts";
import type { Scope } from "../core/scope.ts";
import { canManageSession } from "./session-facts.ts";

const sessionById = rowsById<Session>("sessions");

export function findSession(scope: Scope, id: string): Promise<Session | null> {
  return sessionById(scope, parseId(id));
}

/** Every change to a session or its seats takes this lock, which is what keeps seats exact. */
export async function lockSession(tx: Transaction, id: string): Promise<Session> {
  const session = await lockRow<Session>(tx, "sessions", parseId(id), "NO KEY UPDATE");
  if (!session) throw notFound("session");
  return session;
}

export async function lockManagedSession(tx: Transaction, actor: Player, id: string): Promise<Session> {
  const session = await lockSession(tx, id);
  if (!canManageSession(actor, session)) throw forbidden("Only the session's owner or an admin may do that.");
  return session;
}
