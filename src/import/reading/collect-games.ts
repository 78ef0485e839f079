import { uniq } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import { filledFacts, MAX_GENRES } from "../../domain/games/game-fields.ts";
import type { ImportedGame } from "../imported-games.ts";
import { MAX_DISTINCT_GENRES, MAX_ROW_BYTES, MAX_ROWS, requireAtMost, type FileLimits } from "../limits.ts";
import { findRepeats } from "../same-game.ts";
import { hasValue, isYes } from "./cells.ts";
import { withoutControls } from "./clean-text.ts";
import { Findings } from "./findings.ts";
import type { Field } from "./headers.ts";
import type { Layout } from "./layout.ts";
import { GameReader } from "./read-game.ts";
import { unreadable, type RowProblem, type Table } from "./table.ts";

/** A column that gives no values for one of these was probably misread. */
const NEVER_EMPTY: Field[] = ["name", "id", "developer", "genres", "year", "minPlayers", "maxPlayers", "players"];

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

function isEarlier(game: ImportedGame, other: ImportedGame): boolean {
  return (game.year ?? Infinity) < (other.year ?? Infinity);
}

function withGenresOf(game: ImportedGame, first: ImportedGame, second: ImportedGame): ImportedGame {
  return { ...game, genres: uniq([...first.genres, ...second.genres]).slice(0, MAX_GENRES) };
}

/** Merges two rows of one game, taking each fact from the earlier release if it has it, and the genres of both. */
function merge(first: ImportedGame, second: ImportedGame): ImportedGame {
  const [earlier, later] = isEarlier(second, first) ? [second, first] : [first, second];
  // The developer is part of an identity that is no id.
  const { developer } = earlier.identity === later.identity ? filledFacts(earlier, later) : earlier;
  return withGenresOf({ ...earlier, ...filledFacts(earlier, later), name: first.name, developer }, first, second);
}

function distinctGames(groups: Iterable<ImportedGame>): ImportedGame[] {
  // In a sales chart, two publishers may list one developer's game.
  const games = new Map<string, ImportedGame>();
  for (const game of groups) getOrCreate(games, game.identity, () => game);
  for (const [identity, same] of findRepeats([...games.values()])) {
    const [fuller, repeat] = [games.get(same.identity), games.get(identity)] as [ImportedGame, ImportedGame];
    games.set(same.identity, withGenresOf({ ...fuller, ...filledFacts(fuller, repeat) }, fuller, repeat));
    games.delete(identity);
  }
  return [...games.values()];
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
  const findings = new Findings();
  const ownedAt = layout.columns.get("owned");
  const emptyColumns = new Set(NEVER_EMPTY.flatMap((field) => layout.columns.get(field) ?? []));
  let [rows, notOwned, characters] = [0, 0, 0];
  for await (const row of table.rows()) {
    requireAtMost(MAX_ROWS, ++rows, "rows");
    if (!("cells" in row)) {
      findings.addProblem(row);
      continue;
    }
    const { line, cells } = row;
    const length = lengthOf(cells);
    requireAtMost(limits.bytes, (characters += length), "characters in its rows");
    for (const position of emptyColumns) if (hasValue(cells[position] ?? "")) emptyColumns.delete(position);
    const isOwned = ownedAt === undefined || isYes(withoutControls(cells[ownedAt] ?? ""));
    if (!isOwned) notOwned++;
    if (!isOwned && ownedOnly) continue;
    findings.attempt(line, (remark) => {
      if (length > MAX_ROW_BYTES) throw unreadable(`The row has over ${MAX_ROW_BYTES} bytes.`);
      const { game, group } = reader.read(cells, remark);
      const earlier = groups.get(group);
      groups.set(group, earlier ? merge(earlier, game) : game);
    });
    requireAtMost(limits.games, groups.size, "games");
    requireAtMost(MAX_DISTINCT_GENRES, reader.genres.distinctCount, "different genres", "Check the column for genres.");
  }
  const games = distinctGames(groups.values());
  const { problems, problemCount } = findings;
  const skipped = ownedOnly ? notOwned : 0;
  const empty = [...emptyColumns].map((at) => `The column ${JSON.stringify(table.header.cells[at])} gave no values.`);
  return {
    games,
    rows,
    merged: rows - games.length - skipped - problemCount,
    skipped,
    notOwned: ownedAt === undefined ? null : notOwned,
    problems,
    problemCount,
    warnings: rows === 0 ? ["The file has no games under its header."] : [...empty, ...findings.warnings()],
  };
}
