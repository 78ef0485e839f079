import { advanceBracket, seedBracket } from "./knockout.ts";
import { pairRoundRobin } from "./round-robin.ts";
import { activeIdsOf, type Competition, type Seating } from "./rounds.ts";
import { seatSwissTables } from "./swiss-tables.ts";
import { pairSwiss } from "./swiss.ts";

/** Returns null if no round can be paired without a rematch or a second bye. */
export function seatNextRound(competition: Competition): Seating | null {
  const { format, tableSize, rounds } = competition;
  const last = rounds.at(-1);
  if (last?.isKnockout) return advanceBracket(last, activeIdsOf(competition));
  if (format === "KNOCKOUT") return seedBracket(activeIdsOf(competition));
  if (format === "ROUND_ROBIN") return pairRoundRobin(competition);
  return tableSize === 2 ? pairSwiss(competition) : seatSwissTables(competition);
}
