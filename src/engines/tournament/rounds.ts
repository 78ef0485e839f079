import { without } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";

export type Format = "SWISS" | "ROUND_ROBIN" | "KNOCKOUT";

/** Seats are stored as JSON, so never rename a field. `place` is null until there is a result. */
export type Seat = { entrantId: number; place: number | null; gamesWon: number | null; score: number | null };

/** A bye has one seat. */
export interface Meeting {
  position: number;
  seats: Seat[];
  drawnGames: number;
}

export interface Round {
  isKnockout: boolean;
  pairings: Meeting[];
}

/** Holds all that pairing and standings depend on. */
export interface Competition {
  format: Format;
  tableSize: number;
  placePoints: number[];
  seed: number;
  /** These are in their order of entry. */
  entrants: { id: number; hasDropped: boolean }[];
  rounds: Round[];
}

/** Lists the entrants' ids for each table. In a knockout a list may be empty, so that the others keep their positions. */
export type Seating = number[][];

export function isBye({ seats }: Meeting): boolean {
  return seats.length === 1;
}

export function hasResult({ seats }: Meeting): boolean {
  return seats.every(({ place }) => place !== null);
}

export function entrantIdsOf({ seats }: Meeting): number[] {
  return seats.map(({ entrantId }) => entrantId);
}

export function activeIdsOf({ entrants }: Competition): number[] {
  return entrants.filter(({ hasDropped }) => !hasDropped).map(({ id }) => id);
}

/** Returns a function that says how often two entrants have sat at one table. */
export function countMeetings(rounds: Round[]): (one: number, other: number) => number {
  const counts = new Map<number, Map<number, number>>();
  for (const ids of rounds.flatMap(({ pairings }) => pairings.map(entrantIdsOf))) {
    for (const id of ids) {
      const own = getOrCreate(counts, id, () => new Map<number, number>());
      for (const other of without(ids, id)) own.set(other, (own.get(other) ?? 0) + 1);
    }
  }
  return (one, other) => counts.get(one)?.get(other) ?? 0;
}
