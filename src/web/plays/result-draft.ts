import type { PlayResultInput } from "../generated/operations.ts";

/** Holds one result as it is typed. Its place and its win agree, so that "Give places" loses neither. */
export interface ResultRow {
  key: number;
  playerId: string | null;
  name: string;
  score: string;
  place: string;
  team: string;
  isWinner: boolean;
}

/** The results are saved as a whole, so a form holds all of this in one field, as JSON. */
export interface ResultDraft {
  rows: ResultRow[];
  hasPlaces: boolean;
  hasTeams: boolean;
}

export const RESULTS_FIELD = "resultDraft";

export function rowOf({ playerId, name, score, place, team, isWinner }: PlayResultInput, key: number): ResultRow {
  return {
    key,
    playerId: playerId ?? null,
    name: name ?? "",
    score: String(score ?? ""),
    place: String(place ?? (isWinner ? 1 : "")),
    team: team ?? "",
    isWinner: isWinner ?? false,
  };
}

export function draftOf(results: PlayResultInput[]): string {
  return JSON.stringify({
    rows: results.map(rowOf),
    hasPlaces: results.some(({ place }) => place),
    hasTeams: results.some(({ team }) => team),
  } satisfies ResultDraft);
}

export function readDraft(text: string): ResultDraft {
  return JSON.parse(text) as ResultDraft;
}

export function resultsOf({ rows, hasPlaces, hasTeams }: ResultDraft): PlayResultInput[] {
  return rows.map(({ playerId, name, score, place, team, isWinner }) => ({
    playerId,
    name,
    score: score === "" ? null : Number(score),
    place: hasPlaces && place !== "" ? Number(place) : null,
    team: hasTeams ? team : null,
    isWinner,
  }));
}
