import { Refusal } from "../../common/errors.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import { MAX_GENRES } from "../../domain/games/game-fields.ts";
import type { ImportedGame } from "../imported-games.ts";
import {
  MAX_DISTINCT_GENRES,
  MAX_LISTED_PROBLEMS,
  MAX_ROW_BYTES,
  MAX_ROWS,
  requireAtMost,
  type FileLimits,
} from "../limits.ts";
import { hasValue, isYes } from "./cells.ts";
import { withoutControls } from "./clean-text.ts";
import type { Layout } from "./layout.ts";
import { GameReader, type ReadRow } from "./read-game.ts";
import type { RowProblem, Row, Table } from "./table.ts";

/** Accounts for every row, as `rows = games.length + merged + skipped + problemCount`. */
export interface Collection {
  games: ImportedGame[];
  rows: number;
  merged: number;
  skipped: number;
  /** This is null for a file that does not say which games are owned. */
  notOwned: number | null;
  problems: RowProblem[];
  problemCount: number;
  warnings: string[];
}

function lengthOf(cells: string[]): number {
  return cells.reduce((length, cell) => length + cell.length, 0);
}

function readRow({ line, cells }: Row, reader: GameReader): ReadRow | RowProblem {
  if (lengthOf(cells) > MAX_ROW_BYTES) {
    return { line, message: `The row has over ${MAX_ROW_BYTES} bytes.` };
  }
  try {
    return reader.read(cells);
  } catch (error) {
    if (error instanceof Refusal) return { line, message: error.message, problem: error.details.problems?.[0] };
    throw error;
  }
}

function isEarlier(game: ImportedGame, other: ImportedGame): boolean {
  return (game.year ?? Infinity) < (other.year ?? Infinity);
}

/** Merges two rows of one game, taking each fact from the earlier release if it has it, and the genres of both. */
function merge(first: ImportedGame, second: ImportedGame): ImportedGame {
  const genres = [...new Set([...first.genres, ...second.genres])].slice(0, MAX_GENRES);
  const [earlier, later] = isEarlier(second, first) ? [second, first] : [first, second];
  const { minPlayers, maxPlayers } = (earlier.minPlayers ?? earlier.maxPlayers) === null ? later : earlier;
  const developer = earlier.developer ?? (earlier.identity === later.identity ? later.developer : null);
  return { ...earlier, name: first.name, developer, minPlayers, maxPlayers, genres };
}

/** Gathers what is worth a warning, though it spoils no row. */
class Warnings {
  private readonly emptyColumns: Set<number>;
  private hasRows = false;
  private readonly remarks = new Map<string, { line: number; count: number }>();

  constructor({ columns }: Layout) {
    this.emptyColumns = new Set([...columns].filter(([field]) => field !== "owned").map(([, position]) => position));
  }

  see({ cells }: Row): void {
    this.hasRows = true;
    for (const position of this.emptyColumns) if (hasValue(cells[position] ?? "")) this.emptyColumns.delete(position);
  }

  add(remark: string, line: number): void {
    getOrCreate(this.remarks, remark, () => ({ line, count: 0 })).count++;
  }

  list(headers: string[]): string[] {
    return [
      ...[...(this.hasRows ? this.emptyColumns : [])].map(
        (position) => `The column ${JSON.stringify(headers[position])} gave no values.`,
      ),
      ...[...this.remarks].map(
        ([remark, { line, count }]) => `${remark}, on line ${line}${count > 1 ? ` and ${count - 1} more` : ""}.`,
      ),
    ];
  }
}

/** Returns a table's distinct games in file order, and what became of its other rows. */
export async function collectGames(
  table: Table,
  layout: Layout,
  ownedOnly: boolean,
  limits: FileLimits,
): Promise<Collection> {
  const groups = new Map<string, ImportedGame>();
  const reader = new GameReader(layout, table.isEncodingInDoubt ?? false);
  const warnings = new Warnings(layout);
  const ownedAt = layout.columns.get("owned");
  const problems: RowProblem[] = [];
  let [rows, notOwned, problemCount, characters] = [0, 0, 0, 0];
  for await (const row of table.rows()) {
    requireAtMost(MAX_ROWS, ++rows, "rows");
    if ("cells" in row) {
      requireAtMost(limits.bytes, (characters += lengthOf(row.cells)), "characters in its rows");
      warnings.see(row);
      const isOwned = ownedAt === undefined || isYes(withoutControls(row.cells[ownedAt] ?? ""));
      if (!isOwned) notOwned++;
      if (!isOwned && ownedOnly) continue;
    }
    const read = "cells" in row ? readRow(row, reader) : row;
    if ("game" in read) {
      const earlier = groups.get(read.group);
      groups.set(read.group, earlier ? merge(earlier, read.game) : read.game);
      for (const remark of read.remarks) warnings.add(remark, row.line);
    } else if (++problemCount <= MAX_LISTED_PROBLEMS) problems.push(read);
    requireAtMost(limits.games, groups.size, "games");
    requireAtMost(MAX_DISTINCT_GENRES, reader.genres.distinctCount, "different genres", "Check the column for genres.");
  }
  // In a sales chart, two publishers may list one developer's game.
  const games = new Map<string, ImportedGame>();
  for (const game of groups.values()) getOrCreate(games, game.identity, () => game);
  const skipped = ownedOnly ? notOwned : 0;
  return {
    games: [...games.values()],
    rows,
    merged: rows - games.size - skipped - problemCount,
    skipped,
    notOwned: ownedAt === undefined ? null : notOwned,
    problems,
    problemCount,
    warnings: rows === 0 ? ["The file has no games under its header."] : warnings.list(table.header.cells),
  };
}
