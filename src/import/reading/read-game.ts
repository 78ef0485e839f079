import { z } from "zod";
import { badInput, Refusal } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { countCharacters, line, parseInput } from "../../common/input.ts";
import { gameFields, identityOf, MAX_DEVELOPER_LENGTH, requireOrderedCounts } from "../../domain/games/game-fields.ts";
import type { ImportedGame } from "../imported-games.ts";
import { idIn, listIn, splitAt, textIn, yearIn } from "./cells.ts";
import { cleanCell, isGarbled } from "./clean-text.ts";
import { GenreReader } from "./genre-reader.ts";
import type { Field } from "./headers.ts";
import type { Layout } from "./layout.ts";
import { playerCountIn, playerRangeIn, UNKNOWN_COUNTS, type PlayerCounts } from "./player-counts.ts";

const TOTAL = /^((grand |sub)?total( games)?|totaux|gesamt|summe)(: *\d*)?$/i;
/** A comma is left alone, since it occurs in names such as "Koei Co., Ltd." */
const BETWEEN_DEVELOPERS = /[;|\t]/;

const UNREAD_PLAYERS = "The number of players is not written as 2, 2-4 or 3+, and stays unknown";
const GARBLED_AT_SOURCE = "A text is garbled, probably by a wrong encoding before the file was saved";
const SHORTENED = `The list of developers has over ${MAX_DEVELOPER_LENGTH} characters, and only its start is kept`;

const importedFields = gameFields.omit({ genres: true }).extend({
  developer: gameFields.shape.developer.nullable(),
  id: z.nullable(line(100)),
});

export interface ReadRow {
  game: ImportedGame;
  /** This is equal for all rows of one game. */
  group: string;
  /** These tell what was left out of a row that is otherwise good. */
  remarks: string[];
}

/** Reads the rows of one file. */
export class GameReader {
  readonly genres = new GenreReader();
  private readonly betweenDevelopers: RegExp;
  private remarks: string[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly isEncodingInDoubt: boolean,
  ) {
    const more = layout.format?.listSeparator;
    this.betweenDevelopers = more ? new RegExp(`${BETWEEN_DEVELOPERS.source}|${more.source}`) : BETWEEN_DEVELOPERS;
  }

  /** Throws a Refusal for a bad row. */
  read(cells: string[]): ReadRow {
    const { catalogue, format, publisher, guessed } = this.layout;
    this.remarks = [];
    const [name, developerCell] = [this.cell(cells, "name"), this.cell(cells, "developer")];
    if (TOTAL.test(name) && developerCell === "") {
      throw badInput("name", "looks like a row of totals. If it is a game, give it a developer");
    }
    const publisherCell = cells[publisher ?? -1] ?? "";
    const { id, ...facts } = parseInput(importedFields, {
      name,
      id: idIn(this.cell(cells, "id")),
      developer: this.developerIn(developerCell) ?? this.developerIn(this.cleaned(publisherCell, "developer")),
      year: this.value(cells, "year", yearIn),
      ...this.playerCounts(cells),
    });
    requireOrderedCounts(facts);
    const { developer, year = null, minPlayers = null, maxPlayers = null } = facts;
    const identity = id ? `${catalogue}:${id}` : identityOf({ name: facts.name, developer, year });
    const genres = this.value(cells, "genres", (cell) => this.genres.read(cell)) ?? [];
    const game: ImportedGame = { identity, name: facts.name, developer, year, minPlayers, maxPlayers, genres };
    if (!id || guessed.includes("id"))
      game.otherDevelopers = otherDevelopers(developer, [developerCell, publisherCell]);
    const isChartRow = format?.hasRowPerPlatform && !id;
    const group = isChartRow ? [facts.name, textIn(publisherCell) ?? ""].map(identityKey).join("\n") : identity;
    return { game, group, remarks: [...new Set(this.remarks)] };
  }

  private cell(cells: string[], field: Field): string {
    return this.cleaned(cells[this.layout.columns.get(field) ?? -1] ?? "", field);
  }

  /** A garbled row is refused while naming another encoding could mend it. */
  private cleaned(cell: string, field: Field): string {
    if (isGarbled(cell)) {
      const shown = JSON.stringify(cell.slice(0, 40));
      const problem = `${shown} is garbled. The likely cause is the file's encoding: choose another one`;
      if (this.isEncodingInDoubt) throw badInput(field, problem);
      this.remarks.push(GARBLED_AT_SOURCE);
    }
    return cleanCell(cell);
  }

  /** A column that was only guessed at costs no row: what cannot be read there stays unknown. */
  private value<Value>(cells: string[], field: Field, read: (cell: string) => Value): Value | null {
    const cell = this.cell(cells, field);
    try {
      return read(cell);
    } catch (error) {
      if (!(error instanceof Refusal && this.layout.guessed.includes(field))) throw error;
      this.remarks.push(
        `A value in column ${(this.layout.columns.get(field) ?? 0) + 1} cannot be read, and stays unknown`,
      );
      return null;
    }
  }

  private developerIn(cell: string): string | null {
    const developer = listIn(cell, this.betweenDevelopers).join(", ");
    if (developer.length <= MAX_DEVELOPER_LENGTH) return developer || null;
    const end = developer.lastIndexOf(", ", MAX_DEVELOPER_LENGTH);
    if (end <= 0 || countCharacters(developer) <= MAX_DEVELOPER_LENGTH) return developer;
    this.remarks.push(SHORTENED);
    return developer.slice(0, end);
  }

  /** A column of its own for a bound comes before the range. */
  private playerCounts(cells: string[]): PlayerCounts {
    const range = playerRangeIn(cells[this.layout.columns.get("players") ?? -1] ?? "");
    const countOf = (field: keyof PlayerCounts): number | null =>
      this.layout.unread.includes(field)
        ? null
        : (this.value(cells, field, (cell) => playerCountIn(cell, field)) ?? (range ?? UNKNOWN_COUNTS)[field]);
    const counts = { minPlayers: countOf("minPlayers"), maxPlayers: countOf("maxPlayers") };
    if (!range && counts.minPlayers === null && counts.maxPlayers === null) this.remarks.push(UNREAD_PLAYERS);
    return counts;
  }
}

/** Release 0.1.0 split a list only at `;` and `|`, and took the publisher where there is now a designer. */
function otherDevelopers(developer: string | null, cells: string[]): string[] {
  const spellings = cells.flatMap((cell) => [cell, splitAt(/[;|]/, cell).join(", ")]);
  return [...new Set(spellings)].filter(
    (text) => text !== developer && textIn(text) !== null && text.length <= 2 * MAX_DEVELOPER_LENGTH,
  );
}
