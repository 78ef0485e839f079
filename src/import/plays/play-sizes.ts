import { sumBy } from "es-toolkit";
import {
  MAX_IMPORTED_RESULTS,
  MAX_PLAYS_CHARACTERS,
  MAX_PLAYS_FILE_VALUES,
  MAX_REPEATED_RESULTS,
  requireAtMost,
} from "../limits.ts";
import type { ImportedPlay } from "./imported-plays.ts";

// A small file can stand for very much: a quantity repeats a play, and a backup refers to each name by a number.

type Contents = Pick<ImportedPlay, "note" | "location" | "expansions" | "results">;

const RESULTS_PER_STEP = 400;
/** These put a play's own row and its text in terms of what a result costs to store. */
const RESULTS_PER_PLAY = 2;
const CHARACTERS_PER_RESULT = 250;

function charactersOf({ note, location, results }: Contents): number {
  return (
    (note?.length ?? 0) +
    (location?.length ?? 0) +
    sumBy(results, ({ name, team }) => (name?.length ?? 0) + (team?.length ?? 0))
  );
}

/** An expansion costs as much as a result, and counts as one. */
function rowsOf({ results, expansions }: Contents): number {
  return results.length + expansions.length;
}

export function shareOfStep(play: Contents): number {
  return (RESULTS_PER_PLAY + rowsOf(play) + charactersOf(play) / CHARACTERS_PER_RESULT) / RESULTS_PER_STEP;
}

/** Call it before JSON is parsed. Each value follows one of these marks. */
export function requireFewValues(json: string): void {
  const marks = /[,[{]/g;
  for (let count = 1; marks.test(json); count++) requireAtMost(MAX_PLAYS_FILE_VALUES, count, "values");
}

/** Returns a function that takes each play of a file with its quantity, and throws once they are too much. */
export function sizeGauge(): (play: Contents, quantity: number) => void {
  let [results, repeated, characters] = [0, 0, 0];
  return (play, quantity) => {
    repeated += (quantity - 1) * rowsOf(play);
    results += quantity * rowsOf(play);
    characters += quantity * charactersOf(play);
    requireAtMost(
      MAX_REPEATED_RESULTS,
      repeated,
      "results that a quantity repeats",
      "Check its quantities, or split it.",
    );
    requireAtMost(MAX_IMPORTED_RESULTS, results, "results");
    requireAtMost(MAX_PLAYS_CHARACTERS, characters, "characters in the names and comments of its plays");
  };
}
