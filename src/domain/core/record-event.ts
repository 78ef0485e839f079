import { openTransactionOf, type Transaction } from "../../db/transaction.ts";
import type { DomainEvents, EventType } from "./events.ts";
import { type Services, withoutSender } from "./services.ts";

/** Runs the listeners to an event in the order of their features, and queues those that wait for the commit. */
export async function recordEvent<Type extends EventType>(
  tx: Transaction,
  services: Services,
  type: Type,
  event: DomainEvents[Type],
): Promise<void> {
  for (const { listeners, afterCommit } of services.features) {
    await listeners?.[type]?.(tx, event, services);
    const listener = afterCommit?.[type];
    if (!listener) continue;
    openTransactionOf(tx).callbacks.push(() => {
      // The write has committed, so a failure here is logged and never reaches the client.
      Promise.resolve()
        .then(() => listener(event, withoutSender(services)))
        .catch((error: unknown) => services.log.error({ err: error, event: type }, "a listener failed"));
    });
  }
}
