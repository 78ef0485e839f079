import { z } from "zod";
import { badInput } from "../../../common/errors.ts";
import { identityKey } from "../../../common/fold.ts";
import { countCharacters, line, parseInput } from "../../../common/input.ts";
import { gameFields, identityOf, MAX_DEVELOPER_LENGTH, requireOrderedCounts } from "../../games/game-fields.ts";
import type { ImportedGame } from "../imported-games.ts";
import { idIn, listIn, splitAt, textIn, yearIn } from "./cells.ts";
import { cleanCell } from "./clean-text.ts";
import { GenreReader } from "./genre-reader.ts";
import type { Field } from "./headers.ts";
import type { Layout } from "./layout.ts";
import { playerCountIn, type PlayerCounts, playerRangeIn, UNKNOWN_COUNTS } from "./player-counts.ts";

const TOTAL = /^(grand |sub)?total:?$/i;
/** A comma is left alone, since it occurs in names such as "Koei Co., Ltd." */
const BETWEEN_DEVELOPERS = /[;|\t]/;

const UNREAD_PLAYERS = "The number of players is not written as 2, 2-4 or 3+, and stays unknown";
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

  constructor(private readonly layout: Layout) {
    const more = layout.format?.listSeparator;
    this.betweenDevelopers = more ? new RegExp(`${BETWEEN_DEVELOPERS.source}|${more.source}`) : BETWEEN_DEVELOPERS;
  }

  cell(cells: string[], field: Field): string {
    return cleanCell(cells[this.layout.columns.get(field) ?? -1] ?? "", field);
  }

  /** Throws a Refusal for a bad row. */
  read(cells: string[]): ReadRow {
    const { catalogue, format, publisher } = this.layout;
    const [name, developerCell] = [this.cell(cells, "name"), this.cell(cells, "developer")];
    if (TOTAL.test(name) && developerCell === "") {
      throw badInput("name", "looks like a row of totals. If it is a game, give it a developer");
    }
    const publisherCell = cells[publisher ?? -1] ?? "";
    const remarks: string[] = [];
    const { id, ...facts } = parseInput(importedFields, {
      name,
      id: idIn(this.cell(cells, "id")),
      developer:
        this.developerIn(developerCell, remarks) ?? this.developerIn(cleanCell(publisherCell, "publisher"), remarks),
      year: yearIn(this.cell(cells, "year")),
      ...this.playerCounts(cells, remarks),
    });
    requireOrderedCounts(facts);
    const { developer, year = null, minPlayers = null, maxPlayers = null } = facts;
    const identity = id ? `${catalogue}:${id}` : identityOf({ name: facts.name, developer, year });
    const genres = this.genres.read(this.cell(cells, "genres"));
    const game: ImportedGame = { identity, name: facts.name, developer, year, minPlayers, maxPlayers, genres };
    if (!id) game.otherDevelopers = otherDevelopers(developer, [developerCell, publisherCell]);
    const isChartRow = format?.hasRowPerPlatform && !id;
    const group = isChartRow ? [facts.name, textIn(publisherCell) ?? ""].map(identityKey).join("\n") : identity;
    return { game, group, remarks };
  }

  private developerIn(cell: string, remarks: string[]): string | null {
    const developer = listIn(cell, this.betweenDevelopers).join(", ");
    if (developer.length <= MAX_DEVELOPER_LENGTH) return developer || null;
    const end = developer.lastIndexOf(", ", MAX_DEVELOPER_LENGTH);
    if (end <= 0 || countCharacters(developer) <= MAX_DEVELOPER_LENGTH) return developer;
    remarks.push(SHORTENED);
    return developer.slice(0, end);
  }

  /** A column of its own for a bound comes before the range. */
  private playerCounts(cells: string[], remarks: string[]): PlayerCounts {
    const range = playerRangeIn(cells[this.layout.columns.get("players") ?? -1] ?? "");
    const countOf = (field: keyof PlayerCounts): number | null =>
      this.layout.unread.includes(field)
        ? null
        : (playerCountIn(this.cell(cells, field), field) ?? (range ?? UNKNOWN_COUNTS)[field]);
    const counts = { minPlayers: countOf("minPlayers"), maxPlayers: countOf("maxPlayers") };
    if (!range && counts.minPlayers === null && counts.maxPlayers === null) remarks.push(UNREAD_PLAYERS);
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
