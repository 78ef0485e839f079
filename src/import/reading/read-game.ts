import { noop } from "es-toolkit";
import { z } from "zod";
import { badInput, Refusal } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { countCharacters, line, parseInput } from "../../common/input.ts";
import { gameFields, MAX_DEVELOPER_LENGTH, requireOrderedCounts } from "../../domain/games/game-fields.ts";
import { importedGame, type ImportedGame } from "../imported-games.ts";
import { idIn, listIn, textIn, yearIn } from "./cells.ts";
import { checkGarbled, cleanCell, GARBLED_AT_SOURCE } from "./clean-text.ts";
import type { Remark } from "./findings.ts";
import { isExpansionIn, minutesIn, weightIn, withUnitOf } from "./game-facts.ts";
import { GenreReader } from "./genre-reader.ts";
import type { Field } from "./headers.ts";
import type { Layout } from "./layout.ts";
import { playerCountIn, playerRangeIn, UNKNOWN_COUNTS, type PlayerCounts } from "./player-counts.ts";

const TOTAL = /^((grand |sub)?total( games)?|totaux|gesamt|summe)(: *\d*)?$/i;
/** A comma is left alone, since it occurs in names such as "Koei Co., Ltd." */
const BETWEEN_DEVELOPERS = /[;|\t]/;

const UNREAD_PLAYERS = "The number of players is not written as 2, 2-4 or 3+, and stays unknown";
const SHORTENED = `The list of developers has over ${MAX_DEVELOPER_LENGTH} characters, and only its start is kept`;

/** These never cost a row, since no game needs them. */
const EXTRAS: Field[] = ["minutes", "weight", "isExpansion"];

const importedFields = gameFields
  .pick({ name: true, developer: true, year: true, minPlayers: true, maxPlayers: true })
  .extend({ id: z.nullable(line(100)) });

export interface ReadRow {
  game: ImportedGame;
  /** This is equal for all rows of one game. */
  group: string;
}

/** Reads the rows of one file. */
export class GameReader {
  readonly genres = new GenreReader();
  private readonly betweenDevelopers: RegExp;
  private remark: Remark = noop;

  constructor(
    private readonly layout: Layout,
    private readonly isEncodingInDoubt: boolean,
  ) {
    const more = layout.format?.listSeparator;
    this.betweenDevelopers = more ? new RegExp(`${BETWEEN_DEVELOPERS.source}|${more.source}`) : BETWEEN_DEVELOPERS;
  }

  /** Throws a Refusal for a bad row. */
  read(cells: string[], remark: Remark): ReadRow {
    const { catalogue, format, publisher } = this.layout;
    this.remark = remark;
    const [name, developerCell] = [this.cell(cells, "name"), this.cell(cells, "developer")];
    if (TOTAL.test(name) && developerCell === "") {
      throw badInput("name", "looks like a row of totals. If it is a game, give it a developer");
    }
    const publisherCell = cells[publisher ?? -1] ?? "";
    const facts = parseInput(importedFields, {
      name,
      id: idIn(this.cell(cells, "id")),
      developer: this.developerIn(developerCell) ?? this.developerIn(this.cleaned(publisherCell, "developer")),
      year: this.value(cells, "year", yearIn),
      ...this.playerCounts(cells),
    });
    requireOrderedCounts(facts);
    const { id, developer, year, minPlayers, maxPlayers } = facts;
    const game = importedGame(
      {
        name: facts.name,
        developer,
        year,
        minPlayers,
        maxPlayers,
        minutes: this.value(cells, "minutes", (cell) => minutesIn(withUnitOf(this.layout.minutesHeader, cell))),
        weight: this.value(cells, "weight", weightIn),
        isExpansion: this.value(cells, "isExpansion", isExpansionIn),
      },
      id && `${catalogue}:${id}`,
      this.value(cells, "genres", (cell) => this.genres.read(cell)) ?? [],
    );
    const isChartRow = format?.hasRowPerPlatform && !id;
    const group = isChartRow ? [facts.name, textIn(publisherCell) ?? ""].map(identityKey).join("\n") : game.identity;
    return { game, group };
  }

  private cell(cells: string[], field: Field): string {
    const position = this.layout.columns.get(field);
    return position === undefined ? "" : this.cleaned(cells[position] ?? "", field);
  }

  private cleaned(cell: string, field: Field): string {
    if (checkGarbled(cell, field, this.isEncodingInDoubt)) this.remark(GARBLED_AT_SOURCE);
    return cleanCell(cell);
  }

  /** A column that was only guessed at costs no row: what cannot be read there stays unknown. */
  private value<Value>(cells: string[], field: Field, read: (cell: string) => Value): Value | null {
    const cell = this.cell(cells, field);
    if (cell === "") return null;
    try {
      return read(cell);
    } catch (error) {
      if (!(error instanceof Refusal && (this.layout.guessed.includes(field) || EXTRAS.includes(field)))) throw error;
      this.remark(`A value in column ${(this.layout.columns.get(field) ?? 0) + 1} cannot be read, and stays unknown`);
      return null;
    }
  }

  private developerIn(cell: string): string | null {
    const developer = listIn(cell, this.betweenDevelopers).join(", ");
    if (developer.length <= MAX_DEVELOPER_LENGTH) return developer || null;
    const end = developer.lastIndexOf(", ", MAX_DEVELOPER_LENGTH);
    if (end <= 0 || countCharacters(developer) <= MAX_DEVELOPER_LENGTH) return developer;
    this.remark(SHORTENED);
    return developer.slice(0, end);
  }

  /** A column of its own for a bound comes before the range. */
  private playerCounts(cells: string[]): PlayerCounts {
    const given = playerRangeIn(cells[this.layout.columns.get("players") ?? -1] ?? "");
    const range = given && this.layout.hasOnlyMaximums ? { ...given, minPlayers: null } : given;
    const countOf = (field: keyof PlayerCounts): number | null =>
      this.layout.unread.includes(field)
        ? null
        : (this.value(cells, field, (cell) => playerCountIn(cell, field)) ?? (range ?? UNKNOWN_COUNTS)[field]);
    const counts = { minPlayers: countOf("minPlayers"), maxPlayers: countOf("maxPlayers") };
    if (!range && counts.minPlayers === null && counts.maxPlayers === null) this.remark(UNREAD_PLAYERS);
    return counts;
  }
}
