import { sumBy, uniqBy } from "es-toolkit";
import { splitPoints, tidy } from "./place-points.ts";

export interface LeagueRules {
  placePoints: number[];
  minPlayers: number;
  bestOf: number | null;
}

/** A player alone is a side, and so is a team, which takes one place. */
export type Side = { playerId: number | null; place: number | null; isWinner: boolean }[];

export interface Earning {
  playerId: number;
  points: number;
  isWinner: boolean;
}

export interface LeagueRow {
  place: number;
  playerId: number;
  points: number;
  plays: number;
  wins: number;
}

/** A play is co-operative if it has one side, or if it has no places and all won or all lost. */
export function earningsOf(sides: Side[], { placePoints, minPlayers }: LeagueRules): Earning[] {
  const results = sides.flat();
  const hasPlaces = results.some(({ place }) => place !== null);
  const isContest = sides.length > 1 && (hasPlaces || uniqBy(results, ({ isWinner }) => isWinner).length > 1);
  if (!isContest || results.length < minPlayers) return [];
  const last = Math.max(1, ...results.map(({ place }) => place ?? 0)) + 1;
  const points = splitPoints(
    sides.map(([first]) => first?.place ?? (first?.isWinner ? 1 : last)),
    placePoints,
  );
  return sides.flatMap((side, index) =>
    side.flatMap(({ playerId, isWinner }) =>
      playerId === null ? [] : { playerId, isWinner, points: points[index] ?? 0 },
    ),
  );
}

export function bestFirst<Item extends Earning>(earnings: Item[]): Item[] {
  return earnings.toSorted((one, other) => other.points - one.points || Number(other.isWinner) - Number(one.isWinner));
}

/** Adds up one player's earnings. With `bestOf`, only that many count. */
export function totalOf(earnings: Earning[], { bestOf }: LeagueRules): Pick<LeagueRow, "points" | "plays" | "wins"> {
  const counted = bestOf === null ? earnings : bestFirst(earnings).slice(0, bestOf);
  return {
    points: tidy(sumBy(counted, ({ points }) => points)),
    plays: counted.length,
    wins: counted.filter(({ isWinner }) => isWinner).length,
  };
}

/** Equal points share a place. */
export function rankLeague(totals: Omit<LeagueRow, "place">[]): LeagueRow[] {
  const rows: LeagueRow[] = [];
  for (const total of totals.toSorted((one, other) => other.points - one.points || one.playerId - other.playerId)) {
    const ahead = rows.at(-1);
    rows.push({ ...total, place: ahead?.points === total.points ? ahead.place : rows.length + 1 });
  }
  return rows;
}
