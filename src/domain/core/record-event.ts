import { openTransactionOf, type Transaction } from "../../db/transaction.ts";
import { logEvent } from "./change-log.ts";
import type { EventType, PayloadOf } from "./events.ts";
import type { Player } from "./player.ts";
import { perApp, withoutSender, type Services } from "./services.ts";

type Listener = (tx: Transaction, event: object, services: Services) => unknown;

const actors = new WeakMap<Transaction, Player>();
const recording = new WeakSet<Transaction>();

/** Makes the player the actor of every event from here on. */
export function actAs(tx: Transaction, player: Player): void {
  actors.set(tx, player);
}

/** Does the same only while `work` runs. */
export async function actingAs<Result>(tx: Transaction, player: Player, work: () => Promise<Result>): Promise<Result> {
  const former = actors.get(tx);
  actors.set(tx, player);
  const result = await work();
  if (former) actors.set(tx, former);
  else actors.delete(tx);
  return result;
}

export function actorIn(tx: Transaction): Player {
  const actor = actors.get(tx);
  if (!actor) throw new Error("This needs a player's transaction.");
  return actor;
}

export function actorIdIn(tx: Transaction): number | null {
  return actors.get(tx)?.id ?? null;
}

export function hasRecordedEvent(tx: Transaction): boolean {
  return recording.has(tx);
}

function untilCommit(type: string, listener: (event: object, services: Services) => unknown): Listener {
  return (tx, event, services) =>
    openTransactionOf(tx).callbacks.push(() => {
      // The write has committed, so a failure here is logged and never reaches the client.
      Promise.resolve()
        .then(() => listener(event, withoutSender(services)))
        .catch((error: unknown) => services.log.error({ err: error, event: type }, "a listener failed"));
    });
}

/** Gives each declared event its listeners, in the order of their features. */
export const eventsOf = perApp(({ features }) => {
  const declared = features.flatMap(({ events = {} }) => Object.entries(events));
  const events = new Map(declared.map(([type, rule]) => [type, { ...rule, listeners: [] as Listener[] }]));
  for (const { listeners = [], afterCommit = {} } of features) {
    const later = Object.entries(afterCommit).map(([type, each]) => [type, untilCommit(type, each as never)] as const);
    for (const [type, listener] of [...[listeners].flat().flatMap((some) => Object.entries(some)), ...later])
      events.get(type)?.listeners.push(listener as Listener);
  }
  return events;
});

/** Runs the listeners to an event, and queues those that wait for the commit. */
export async function recordEvent<Type extends EventType>(
  tx: Transaction,
  services: Services,
  type: Type,
  payload: PayloadOf<Type>,
): Promise<void> {
  const declared = eventsOf(services).get(type);
  if (!declared) throw new Error(`No feature declares the event ${type}.`);
  const event = {
    ...payload,
    actor: declared.needsActor ? actorIn(tx) : (actors.get(tx) ?? null),
    at: services.clock(),
  };
  recording.add(tx);
  logEvent(tx, services, type, event);
  for (const listener of declared.listeners) await listener(tx, event, services);
}
