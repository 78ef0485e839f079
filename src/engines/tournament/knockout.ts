import { chunk, range } from "es-toolkit";
import { fieldOf, lotsFor } from "./field.ts";
import { activeIdsOf, type Competition, type Meeting, type Round, type Seating } from "./rounds.ts";

/** Eight seeds play 1-8, 4-5, 2-7 and 3-6. Where seeds are missing, the top ones have byes. */
export function seedBracket(ids: number[]): Seating {
  let seeds = [0];
  while (seeds.length < ids.length) {
    const last = 2 * seeds.length - 1;
    seeds = seeds.flatMap((seed) => [seed, last - seed]);
  }
  return chunk(seeds, 2).map((pair) => pair.flatMap((seed) => ids[seed] ?? []));
}

export function winnerOf({ seats }: Meeting): number | undefined {
  return seats.find(({ place }) => place === 1)?.entrantId;
}

/** A winner who has dropped gives their next opponent a bye. */
export function advanceBracket({ pairings }: Round, activeIds: number[]): Seating {
  const tables: Seating = range(Math.ceil(((pairings.at(-1)?.position ?? 0) + 1) / 2)).map(() => []);
  for (const meeting of pairings) {
    const id = winnerOf(meeting);
    if (id !== undefined && activeIds.includes(id)) tables[Math.floor(meeting.position / 2)]?.push(id);
  }
  return tables;
}

/** Returns those who can play the next round. */
export function remainingIdsOf(competition: Competition): number[] {
  const [last, activeIds] = [competition.rounds.at(-1), activeIdsOf(competition)];
  return last?.isKnockout ? advanceBracket(last, activeIds).flat() : activeIds;
}

export function isInKnockout({ format, rounds }: Competition): boolean {
  return format === "KNOCKOUT" || rounds.some(({ isKnockout }) => isKnockout);
}

/** Seeds the leaders who have not dropped. Between equals, a lot decides. */
export function cutBracket(competition: Competition, top: number): Seating {
  return seedBracket(
    fieldOf(competition, lotsFor(competition))
      .slice(0, top)
      .map(({ id }) => id),
  );
}
