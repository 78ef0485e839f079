import { difference, groupBy, maxBy } from "es-toolkit";
import { cheapestPairs } from "./matching.ts";
import { activeIdsOf, type Competition, countMeetings, type Seating } from "./rounds.ts";

/** Says in which round the circle method has two of these entrants meet. */
function circleOf(ids: number[]): (one: number, other: number) => number {
  const rounds = ids.length - 1 + (ids.length % 2);
  return (oneId, otherId) => {
    const [one, other] = [ids.indexOf(oneId), ids.indexOf(otherId)];
    return (Math.max(one, other) === rounds ? 2 * Math.min(one, other) : one + other) % rounds;
  };
}

/**
 * Plays the circle's round that has the most games left, so late entries and drops need no schedule of their own. Those
 * whom it leaves over meet each other if they can, and else rest. It returns null once everyone has met everyone.
 */
export function pairRoundRobin(competition: Competition): Seating | null {
  const ids = activeIdsOf(competition);
  const timesMet = countMeetings(competition.rounds);
  const roundOf = circleOf(competition.entrants.map(({ id }) => id));
  const open = ids.flatMap((one, index) =>
    ids
      .slice(index + 1)
      .filter((other) => timesMet(one, other) === 0)
      .map((other) => [one, other]),
  );
  const due = maxBy(
    Object.values(groupBy(open, ([one = 0, other = 0]) => roundOf(one, other))),
    ({ length }) => length,
  );
  if (!due) return null;
  const extra = cheapestPairs(difference(ids, due.flat()), (one, other) => (timesMet(one, other) === 0 ? 0 : null));
  const pairs = [...due, ...extra];
  return [...pairs, ...difference(ids, pairs.flat()).map((id) => [id])];
}
