import { isNil } from "es-toolkit";
import { pace } from "../../common/pace.ts";
import { openTransactionOf, queryIn, type Transaction } from "../../db/transaction.ts";
import { selectAndLock, type LockMode, type RowOf, type TableWithId } from "./locks.sql.ts";
import { discardPlans } from "./plans.sql.ts";
import type { Player } from "./player.ts";
import { actAs, hasRecordedEvent } from "./record-event.ts";
import { actorOf, badToken, requireAdmin, type Scope } from "./scope.ts";
import type { Services } from "./services.ts";

/** Locks a row, and returns it as it is once the lock is held. */
export async function lockRow<Table extends TableWithId>(
  tx: Transaction,
  table: Table,
  id: number | null | undefined,
  mode: LockMode,
): Promise<RowOf<Table> | undefined> {
  if (isNil(id)) return undefined;
  const [row] = await queryIn(tx, selectAndLock(table, id, mode));
  return row;
}

/** Runs a write that someone has asked for. Only a guest's uses this directly. */
export function inRequestTransaction<Result>(
  services: Services,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return services.db.transaction(async (tx) => {
    const result = await work(tx);
    const { firstWrite } = openTransactionOf(tx);
    // The tests fail on this line, so that no write goes unrecorded.
    if (firstWrite && !hasRecordedEvent(tx)) services.log.error({ statement: firstWrite }, "a write recorded no event");
    return result;
  });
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
  return inRequestTransaction(scope, async (tx) => {
    const locked = await lock(tx);
    actAs(tx, locked.actor);
    const result = await work(tx, locked);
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

/**
 * Does the bulk of a large change in short transactions, until a step reports that it did nothing. It returns the sum of
 * what they report. The action ends with a transaction of its own, whose result an idempotency key records.
 */
export async function inSteps(
  scope: Scope,
  step: (tx: Transaction, actor: Player, sum: number) => Promise<number>,
): Promise<number> {
  const yieldIfDue = pace();
  for (let sum = 0; ; await yieldIfDue()) {
    const done = await inPlayerTransaction({ ...scope, beforeCommit: null }, async (tx, actor) => {
      await queryIn(tx, discardPlans());
      return step(tx, actor, sum);
    });
    if (done === 0) return sum;
    sum += done;
  }
}
