import { getOrCreate } from "../../common/get-or-create.ts";
import { openTransactionOf, type Transaction } from "../../db/transaction.ts";
import type { Services } from "./services.ts";

/**
 * Returns a function that gathers items during a transaction. `handle` gets them all at once as a last step before the
 * commit, so that an action on a hundred dates does not need a hundred statements.
 */
export function gatherUntilCommit<Item>(
  handle: (tx: Transaction, services: Services, items: Item[]) => unknown,
): (tx: Transaction, services: Services, item: Item) => void {
  const itemsOfTransaction = new WeakMap<Transaction, Item[]>();
  return (tx, services, item) => {
    getOrCreate(itemsOfTransaction, tx, () => {
      const items: Item[] = [];
      openTransactionOf(tx).lastSteps.push(() => {
        // What is gathered from here on gets a step of its own.
        itemsOfTransaction.delete(tx);
        return handle(tx, services, items);
      });
      return items;
    }).push(item);
  };
}
