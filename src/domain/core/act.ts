import type { Transaction } from "../../db/database.ts";
import { raw } from "../../db/sql.ts";
import type { Player } from "./player.ts";
import { actorOf, badToken, type Scope } from "./scope.ts";

/** KEY SHARE keeps a row from being deleted, NO KEY UPDATE from being changed, and UPDATE excludes all others. */
export type LockMode = "KEY SHARE" | "NO KEY UPDATE" | "UPDATE";

/** The row as it is once the lock is held. `table` is always a constant of ours. */
export async function lockRow<Row>(
  tx: Transaction,
  table: string,
  id: number,
  mode: LockMode,
): Promise<Row | undefined> {
  const [row] = await tx.$queryRaw<Row[]>`SELECT * FROM ${raw(table)} WHERE id = ${id} FOR ${raw(mode)}`;
  return row;
}

/**
 * Runs a player's action in a transaction. Their row is locked first, so the account cannot be
 * deleted or suspended halfway. Further locks go in one order: sessions, matches, quests, and scores last.
 */
export function act<Result>(
  scope: Scope,
  work: (tx: Transaction, actor: Player) => Promise<Result>,
  mode: LockMode = "KEY SHARE",
): Promise<Result> {
  const { id } = actorOf(scope);
  return scope.db.transaction(async (tx) => {
    const actor = await lockRow<Player>(tx, "players", id, mode);
    if (!actor || actor.isSuspended) throw badToken();
    return work(tx, actor);
  });
}
