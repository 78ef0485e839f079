import { openTransactionOf, type BusMessage, type Transaction } from "../transaction.ts";

type Listener = (data: never, key: number) => void;

function topicsOf([channel, key]: BusMessage): string[] {
  return [`${channel} ${key}`, `${channel} all`];
}

/** Hands messages to the listeners in this process. */
export class MessageBus {
  private readonly listeners = new Map<string, Set<Listener>>();

  listen(channel: string, key: number | "all", listener: Listener): () => void {
    const topic = `${channel} ${key}`;
    const listeners = this.listeners.get(topic) ?? new Set();
    this.listeners.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(topic);
    };
  }

  hasListeners(message: BusMessage): boolean {
    return topicsOf(message).some((topic) => this.listeners.has(topic));
  }

  deliver(messages: BusMessage[]): void {
    for (const message of messages) {
      const [, key, data] = message;
      for (const topic of topicsOf(message)) {
        for (const listener of this.listeners.get(topic) ?? []) listener(data as never, key);
      }
    }
  }
}

/** Sends typed messages to every server. A message never carries a row, so its receiver reads the current one. */
export class Channel<Data> {
  constructor(readonly name: string) {}

  /** Sends the message if and when the transaction commits. */
  publish(tx: Transaction, key: number, data: Data): void {
    openTransactionOf(tx).messages.push([this.name, key, data]);
  }

  /** Sends the message at once and without storing it. It may be lost, so the receiver must be able to recover. */
  signal(db: { signal(message: BusMessage): void }, key: number, data: Data): void {
    db.signal([this.name, key, data]);
  }

  /** Returns the function that stops listening. */
  listen(bus: MessageBus, key: number | "all", listener: (data: Data, key: number) => void): () => void {
    return bus.listen(this.name, key, listener);
  }
}
