import type { Prisma } from "../generated/client.ts";

/** A message holds a channel's name, the id that it is about, and JSON. */
export type BusMessage = [channel: string, key: number, data: unknown];

/** Collects what must wait for the end of a transaction. */
export interface Outbox {
  /** These run in the transaction, after its work. The rest happens only once it has committed. */
  lastSteps: (() => Promise<void>)[];
  messages: BusMessage[];
  callbacks: (() => void)[];
}

const outboxes = new WeakMap<Prisma.TransactionClient, Outbox>();

export function attachOutbox(tx: Prisma.TransactionClient, outbox: Outbox): void {
  outboxes.set(tx, outbox);
}

export function outboxOf(tx: Prisma.TransactionClient): Outbox {
  const outbox = outboxes.get(tx);
  if (!outbox) throw new Error("Events and messages need a transaction that `db.transaction` has opened.");
  return outbox;
}
