import type { Prisma } from "../generated/client.ts";

/** A channel's name, the id that the event is about, and JSON. */
export type BusEvent = [channel: string, key: number, data: unknown];

type Listener = (data: never, key: number) => void;

const outboxes = new WeakMap<Prisma.TransactionClient, BusEvent[]>();

/** The list that collects what a transaction publishes. */
export function openOutbox(tx: Prisma.TransactionClient): BusEvent[] {
  const events: BusEvent[] = [];
  outboxes.set(tx, events);
  return events;
}

/** Hands events to the listeners in this process. */
export class EventBus {
  private readonly listeners = new Map<string, Set<Listener>>();

  listen(channel: string, key: number | "all", listener: Listener): () => void {
    const topic = `${channel} ${key}`;
    const listeners = this.listeners.get(topic) ?? new Set();
    this.listeners.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(topic);
    };
  }

  deliver(events: BusEvent[]): void {
    for (const [channel, key, data] of events) {
      for (const topic of [`${channel} ${key}`, `${channel} all`]) {
        for (const listener of this.listeners.get(topic) ?? []) listener(data as never, key);
      }
    }
  }
}

/** A typed kind of event. An event never carries a row: who needs one reads it afresh. */
export class Channel<Data> {
  constructor(readonly name: string) {}

  publish(tx: Prisma.TransactionClient, key: number, data: Data): void {
    const outbox = outboxes.get(tx);
    if (!outbox) throw new Error(`An event on ${this.name} was published outside a transaction.`);
    outbox.push([this.name, key, data]);
  }

  /** Tells every server at once, with no transaction. It may be lost, so the receiver must be able to recover. */
  signal(db: { signal(event: BusEvent): void }, key: number, data: Data): void {
    db.signal([this.name, key, data]);
  }

  /** Returns the function that stops listening. */
  listen(bus: EventBus, key: number | "all", listener: (data: Data, key: number) => void): () => void {
    return bus.listen(this.name, key, listener);
  }
}
