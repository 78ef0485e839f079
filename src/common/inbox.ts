/** Queues a bounded number of items for one reader. A new item replaces a waiting one with the same key. */
export class Inbox<Item> {
  private readonly items = new Map<unknown, Item>();
  private wake: (() => void) | undefined;
  state: "open" | "closed" | "overflowed" = "open";

  constructor(private readonly capacity: number) {}

  put(key: unknown, item: Item): void {
    if (this.state !== "open") return;
    this.items.set(key, item);
    if (this.items.size > this.capacity) this.close("overflowed");
    this.wake?.();
  }

  close(state: "closed" | "overflowed" = "closed"): void {
    this.state = state;
    this.items.clear();
    this.wake?.();
  }

  /** Waits for the oldest item, and returns null once the inbox is no longer open. */
  async take(): Promise<{ item: Item } | null> {
    while (this.state === "open") {
      for (const [key, item] of this.items) {
        this.items.delete(key);
        return { item };
      }
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    return null;
  }
}
