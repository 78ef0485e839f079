import { maxBy } from "es-toolkit";
import { createRequire } from "node:module";

type Edge = [one: number, other: number, weight: number];

/** The package has no types. It gives each vertex's partner, or -1. */
const blossom = createRequire(import.meta.url)("edmonds-blossom-fixed") as (
  edges: Edge[],
  pairsMost: boolean,
) => number[];

/** Makes as many pairs as can be made, and of those ways the cheapest. Two whose cost is null may not meet. */
export function cheapestPairs<Item>(items: Item[], costOf: (one: Item, other: Item) => number | null): [Item, Item][] {
  const edges = items.flatMap((one, index) =>
    items.slice(0, index).flatMap((other, otherIndex): Edge[] => {
      const cost = costOf(other, one);
      return cost === null ? [] : [[otherIndex, index, cost]];
    }),
  );
  const dearest = maxBy(edges, ([, , cost]) => cost)?.[2] ?? 0;
  const partners = blossom(
    edges.map(([one, other, cost]) => [one, other, dearest + 1 - cost]),
    true,
  );
  return partners.flatMap((partner, index) =>
    partner > index ? [[items[index], items[partner]] as [Item, Item]] : [],
  );
}
