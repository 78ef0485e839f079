import { deserialize, serialize } from "node:v8";
import { chunk } from "es-toolkit";
import { pace } from "../common/pace.ts";

/** What is read leaves its thread as batches of bytes, since receiving it all as objects would block the server. */
export interface Packed<Item> {
  count: number;
  batches: (Uint8Array & { readonly items?: Item[] })[];
}

/** Each batch is stored in one short step. `shareOf` tells how much of a step an item takes, with 1 for all of it. */
export function pack<Item>(items: Item[], shareOf: (item: Item) => number): Packed<Item> {
  const batches: Item[][] = [];
  let filled = 1;
  for (const item of items) {
    if (filled >= 1) {
      batches.push([]);
      filled = 0;
    }
    batches.at(-1)?.push(item);
    filled += shareOf(item);
  }
  return { count: items.length, batches: batches.map((batch) => serialize(batch)) };
}

/** Yields this many batches as one. The embedded database never yields to the event loop, so this pauses in between. */
export async function* unpack<Item>({ batches }: Packed<Item>, batchesAtOnce = 1): AsyncGenerator<Item[]> {
  const yieldIfDue = pace();
  for (const some of chunk(batches, batchesAtOnce)) {
    yield some.flatMap((batch) => deserialize(batch) as Item[]);
    await yieldIfDue();
  }
}
