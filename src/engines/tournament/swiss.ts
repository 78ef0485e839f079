import { isNotNil } from "es-toolkit";
import { type Contender, fieldOf, inOrderOfRank, lotsFor, shuffled } from "./field.ts";
import { cheapestPairs } from "./matching.ts";
import { type Competition, countMeetings, entrantIdsOf, isBye, type Seating } from "./rounds.ts";

// Each weight outweighs all that the lesser ones can add up to.
const PER_SQUARED_GAP = 2 ** 10;
const PER_POINT_OF_BYE = 2 ** 35;

/**
 * Pairs with no rematch and no second bye, or returns null if that cannot be done. The bye goes to the lowest score that
 * allows it, and the others meet the closest scores.
 */
export function pairSwiss(competition: Competition): Seating | null {
  const random = lotsFor(competition);
  const field = fieldOf(competition, random);
  const timesMet = countMeetings(competition.rounds);
  const hadBye = new Set(competition.rounds.flatMap(({ pairings }) => pairings.filter(isBye).flatMap(entrantIdsOf)));

  // The bye is a last contender, who is null.
  const slots = [...shuffled(field, random), ...(field.length % 2 === 1 ? [null] : [])];
  const pairs = cheapestPairs(slots, (one, other) => {
    const { id, points, rank } = one as Contender;
    if (!other) return hadBye.has(id) ? null : points * PER_POINT_OF_BYE + field.length - rank;
    return timesMet(id, other.id) > 0 ? null : (points - other.points) ** 2 * PER_SQUARED_GAP;
  });
  return 2 * pairs.length < slots.length ? null : inOrderOfRank(pairs.map((pair) => pair.filter(isNotNil)));
}
