import { queryIn, type Transaction } from "../../db/transaction.ts";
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
 * Runs a player's action in a transaction. `lock` must lock their row first, so that the account cannot be deleted or
 * suspended halfway, and may lock more in the same statement. The manual's Architecture gives the order of locks.
 */
export function inLockedTransaction<Locked extends { actor: Player }, Result>(
  scope: Scope,
  lock: (tx: Transaction) => Promise<Locked>,
  work: (tx: Transaction, locked: Locked) => Promise<Result>,
): Promise<Result> {
  return scope.db.transaction(async (tx) => {
    const result = await work(tx, await lock(tx));
    scope.beforeCommit?.(tx, result);
    return result;
  });
}

export function requireUnsuspended<Actor extends Pick<Player, "isSuspended">>(actor: Actor | undefined): Actor {
  if (!actor || actor.isSuspended) throw badToken();
  return actor;
}

/** Runs a player's action in a transaction that begins by locking only their own row. */
export function inPlayerTransaction<Result>(
  scope: Scope,
  work: (tx: Transaction, actor: Player) => Promise<Result>,
  mode: LockMode = "KEY SHARE",
): Promise<Result> {
  const { id } = actorOf(scope);
  return inLockedTransaction(
    scope,
    async (tx) => ({ actor: requireUnsuspended(await lockRow(tx, "players", id, mode)) }),
    (tx, { actor }) => work(tx, actor),
  );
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
