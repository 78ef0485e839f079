import { sortBy } from "es-toolkit";
import { Random } from "../random.ts";
import { activeIdsOf, type Competition, type Seating } from "./rounds.ts";
import { standingsOf } from "./standings.ts";

export interface Contender {
  id: number;
  points: number;
  /** This counts from 0 for the leader. A lot decides between those who share a place. */
  rank: number;
}

/** The same tournament gives the same lots for the same round. */
export function lotsFor({ seed, rounds }: Competition): Random {
  const random = new Random([seed, rounds.length, 0x9e3779b9, 0x243f6a88]);
  // The first numbers of two seeds that differ little are alike.
  for (let count = 0; count < 16; count++) random.fraction();
  return random;
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  const drawn = items.map((item) => ({ item, lot: random.fraction() }));
  return sortBy(drawn, ["lot"]).map(({ item }) => item);
}

/** Returns those who have not dropped, the leader first. */
export function fieldOf(competition: Competition, random: Random): Contender[] {
  const activeIds = new Set(activeIdsOf(competition));
  const active = standingsOf(competition).filter(({ entrantId }) => activeIds.has(entrantId));
  return sortBy(shuffled(active, random), ["place"]).map(({ entrantId: id, points }, rank) => ({ id, points, rank }));
}

/** Puts the leader's table first. */
export function inOrderOfRank(tables: Contender[][]): Seating {
  const ordered = tables.map((table) => sortBy(table, ["rank"]));
  return sortBy(ordered, [(table) => Number(table.length === 1), (table) => table[0]?.rank]).map((table) =>
    table.map(({ id }) => id),
  );
}
