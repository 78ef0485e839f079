import { Refusal } from "../../common/errors.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { pace } from "../../common/pace.ts";
import { MAX_GENRES } from "../games/game-fields.ts";
import type { Layout } from "./columns.ts";
import { GenreReader } from "./genre-reader.ts";
import { MAX_DISTINCT_GENRES, MAX_LISTED_PROBLEMS, MAX_ROWS, requireAtMost } from "./limits.ts";
import { type ImportedGame, readGame } from "./read-game.ts";
import type { Problem, Row, Table } from "./table.ts";

export interface Collection {
  games: ImportedGame[];
  problems: Problem[];
  problemCount: number;
}

function readRow({ line, cells }: Row, layout: Layout, genres: GenreReader): ReturnType<typeof readGame> | Problem {
  try {
    return readGame(cells, layout, genres);
  } catch (error) {
    if (error instanceof Refusal) return { line, message: error.message };
    throw error;
  }
}

function isEarlier(game: ImportedGame, other: ImportedGame): boolean {
  return (game.columns.year ?? Infinity) < (other.columns.year ?? Infinity);
}

/** Merges two rows of one game, keeping the facts of the earlier release and the genres of both. */
function merge(first: ImportedGame, second: ImportedGame): ImportedGame {
  const genres = [...new Set([...first.genres, ...second.genres])].slice(0, MAX_GENRES);
  return { ...(isEarlier(second, first) ? second : first), genres };
}

/** Returns a table's distinct games in file order, and its bad rows. */
export async function collectGames({ rows }: Table, layout: Layout): Promise<Collection> {
  const groups = new Map<string, ImportedGame>();
  const genres = new GenreReader();
  const problems: Problem[] = [];
  let [rowCount, problemCount] = [0, 0];
  const yieldIfDue = pace();
  for await (const row of rows) {
    requireAtMost(MAX_ROWS, ++rowCount, "rows");
    const read = "cells" in row ? readRow(row, layout, genres) : row;
    if ("game" in read) {
      const { game, group } = read;
      const earlier = groups.get(group);
      groups.set(group, earlier ? merge(earlier, game) : game);
    } else if (++problemCount <= MAX_LISTED_PROBLEMS) problems.push(read);
    requireAtMost(MAX_DISTINCT_GENRES, genres.distinctCount, "different genres", "Check the column for genres.");
    await yieldIfDue();
  }
  // In a sales chart, two publishers may list one developer's game.
  const games = new Map<string, ImportedGame>();
  for (const game of groups.values()) getOrCreate(games, game.columns.identity, () => game);
  return { games: [...games.values()], problems, problemCount };
}
