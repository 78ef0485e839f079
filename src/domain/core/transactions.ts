import type { Transaction } from "../../db/database.ts";
import { queryIn } from "../../db/run-sql.ts";
import { type LockMode, type RowOf, selectAndLock, type TableWithId } from "./locks.sql.ts";
import type { Player } from "./player.ts";
import { actorOf, badToken, requireAdmin, type Scope } from "./scope.ts";

/** Locks a row, and returns it as it is once the lock is held. */
export async function lockRow<Table extends TableWithId>(
  tx: Transaction,
  table: Table,
  id: number,
  mode: LockMode,
): Promise<RowOf<Table> | undefined> {
  const [row] = await queryIn(tx, selectAndLock(table, id, mode));
  return row;
}

/**
 * Runs a player's action in a transaction. Their row is locked first, so that the account
 * cannot be deleted or suspended halfway. `docs/architecture.md` gives the order of further locks.
 */
export function inPlayerTransaction<Result>(
  scope: Scope,
  work: (tx: Transaction, actor: Player) => Promise<Result>,
  mode: LockMode = "KEY SHARE",
  timeout?: number,
): Promise<Result> {
  const { id } = actorOf(scope);
  return scope.db.transaction(async (tx) => {
    const actor = await lockRow(tx, "players", id, mode);
    if (!actor || actor.isSuspended) throw badToken();
    const result = await work(tx, actor);
    await scope.beforeCommit?.(tx, result);
    return result;
  }, timeout);
}

/** `@Authorized` checked the role when the request began. This checks it again, with the player's row locked. */
export function inAdminTransaction<Result>(
  scope: Scope,
  work: (tx: Transaction, actor: Player) => Promise<Result>,
): Promise<Result> {
  return inPlayerTransaction(scope, (tx, actor) => {
    requireAdmin(actor);
    return work(tx, actor);
  });
}
