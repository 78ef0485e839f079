import { setTimeout as sleep } from "node:timers/promises";
import { partition, sortBy } from "es-toolkit";
import { SECOND } from "../../common/clock.ts";
import type { BusMessage } from "../transaction.ts";
import { MessageBus } from "./message-bus.ts";

/** Batches gather for this long between two catch-ups, so that a busy server makes few of them. */
const PAUSE_MILLISECONDS = 50;

/**
 * Batches from several connections and servers arrive in any order. A batch gets its id while its transaction holds its
 * locks, so the changes to one locked row have ascending ids, and each had committed before the next got its id.
 * Once `catchUp` has fetched all that has committed, no earlier change can be missing.
 */
export class OrderedDelivery {
  readonly bus = new MessageBus();
  private waiting: { id: number; messages: BusMessage[] }[] = [];
  private newestId = 0;
  private delivering: Promise<void> | null = null;
  private isStopped = false;

  constructor(
    private readonly catchUp: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  add(id: number, messages: BusMessage[]): void {
    if (!messages.some((message) => this.bus.hasListeners(message))) return;
    this.waiting.push({ id, messages });
    this.newestId = Math.max(this.newestId, id);
    this.delivering ??= this.deliverAll();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.delivering;
  }

  private async deliverAll(): Promise<void> {
    while (this.waiting.length > 0 && !this.isStopped) {
      const { newestId } = this;
      try {
        await this.catchUp();
        const [due, later] = partition(this.waiting, ({ id }) => id <= newestId);
        this.waiting = later;
        this.bus.deliver(sortBy(due, ["id"]).flatMap(({ messages }) => messages));
        await sleep(PAUSE_MILLISECONDS);
      } catch (error) {
        this.onError(error);
        await sleep(SECOND);
      }
    }
    this.delivering = null;
  }
}
