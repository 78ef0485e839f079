import { countBy, range, sortBy, sumBy } from "es-toolkit";
import type { Random } from "../random.ts";
import { type Contender, fieldOf, inOrderOfRank, lotsFor } from "./field.ts";
import { type Competition, countMeetings, entrantIdsOf, type Seating } from "./rounds.ts";

const SWAPS_PER_PLAYER = 3000;
/** A repeated opponent costs 1, and the gap between the best score and the worst this much. */
const WIDEST_GAP_COST = 0.1;
const FIRST_HEAT = 0.5;
const LAST_HEAT = 0.001;

/** Returns the fewest tables, as even as they can be, the largest first. */
export function tableSizesFor(players: number, tableSize: number): number[] {
  const count = Math.ceil(players / tableSize);
  return range(count).map((table) => Math.floor(players / count) + Number(table < players % count));
}

/**
 * Swaps players between tables by simulated annealing, which takes a worse seating now and then to get out of a dead end.
 * It returns the best seating that it met.
 */
function improve(
  tables: Contender[][],
  costOf: (one: Contender, other: Contender) => number,
  maySwap: (one: Contender, other: Contender) => boolean,
  random: Random,
): Contender[][] {
  const swaps = SWAPS_PER_PLAYER * sumBy(tables, ({ length }) => length);
  const costAt = (table: Contender[], seat: number, player: Contender): number =>
    table.reduce((total, other, index) => (index === seat ? total : total + costOf(player, other)), 0);
  let best = { tables: tables.map((table) => [...table]), cost: 0 };
  let cost = 0;
  for (let swap = 0; swap < swaps; swap++) {
    const [here, there] = [tables[random.below(tables.length)], tables[random.below(tables.length)]] as [
      Contender[],
      Contender[],
    ];
    const [near, far] = [random.below(here.length), random.below(there.length)];
    const [one, other] = [here[near], there[far]] as [Contender, Contender];
    if (here === there || (here.length !== there.length && !maySwap(one, other))) continue;
    const change =
      costAt(here, near, other) + costAt(there, far, one) - costAt(here, near, one) - costAt(there, far, other);
    const heat = FIRST_HEAT * (LAST_HEAT / FIRST_HEAT) ** (swap / swaps);
    if (change > 0 && random.fraction() >= Math.exp(-change / heat)) continue;
    [here[near], there[far]] = [other, one];
    cost += change;
    if (cost < best.cost - 1e-9) best = { tables: tables.map((table) => [...table]), cost };
  }
  return best.tables;
}

/** Those who have sat at the fewest short tables get this round's. Then repeated opponents are kept few, and scores close. */
export function seatSwissTables(competition: Competition): Seating {
  const random = lotsFor(competition);
  const field = fieldOf(competition, random);
  const sizes = tableSizesFor(field.length, competition.tableSize);
  const shortIds = competition.rounds.flatMap(({ pairings }) => {
    const largest = Math.max(...pairings.map(({ seats }) => seats.length));
    return pairings.filter(({ seats }) => seats.length < largest).flatMap(entrantIdsOf);
  });
  const timesShort: Partial<Record<number, number>> = countBy(shortIds, (id) => id);
  const shortsOf = ({ id }: Contender): number => timesShort[id] ?? 0;
  const queue = sortBy(field, [(contender) => -shortsOf(contender), "rank"]);

  const timesMet = countMeetings(competition.rounds);
  const scores = field.map(({ points }) => points);
  const widestGap = Math.max(...scores) - Math.min(...scores) || 1;
  const costs = field.map((one) =>
    field.map((other) => timesMet(one.id, other.id) + WIDEST_GAP_COST * ((one.points - other.points) / widestGap) ** 2),
  );
  const tables = improve(
    sizes.map((size) => queue.splice(0, size)),
    (one, other) => costs[one.rank]?.[other.rank] ?? 0,
    (one, other) => shortsOf(one) === shortsOf(other),
    random,
  );
  return inOrderOfRank(tables);
}
