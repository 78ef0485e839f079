import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { line, parseInput } from "../../common/input.ts";
import { gameColumns, type GameColumns, gameFields } from "../games/game-fields.ts";
import { countIn, idIn, listIn, textIn, yearIn } from "./cells.ts";
import type { Field, Layout } from "./columns.ts";
import type { GenreReader } from "./genre-reader.ts";

const TOTAL = /^(grand |sub)?total:?$/i;

const importedFields = gameFields.omit({ genres: true }).extend({
  developer: gameFields.shape.developer.nullable(),
  id: z.nullable(line(100)),
});

export interface ImportedGame {
  columns: GameColumns;
  genres: string[];
}

/** Returns a row's game, and a `group` that is equal for all rows of that game. It throws a Refusal for a bad row. */
export function readGame(cells: string[], layout: Layout, genres: GenreReader): { game: ImportedGame; group: string } {
  const cell = (field: Field): string => cells[layout.columns.get(field) ?? -1] ?? "";
  if (TOTAL.test(cell("name")) && cell("developer") === "") {
    throw badInput("name", "looks like a row of totals. If it is a game, give it a developer");
  }
  const publisher = textIn(cells[layout.publisher ?? -1] ?? "");
  const { id, ...facts } = parseInput(importedFields, {
    name: cell("name"),
    id: idIn(cell("id")),
    // Do not split at commas, which occur in names such as "Koei Co., Ltd."
    developer: listIn(cell("developer"), /[;|]/).join(", ") || publisher,
    year: yearIn(cell("year")),
    minPlayers: countIn(cell("minPlayers"), "minPlayers"),
    maxPlayers: countIn(cell("maxPlayers"), "maxPlayers"),
  });
  const columns = gameColumns(facts);
  if (id) columns.identity = `${layout.catalogue}:${id}`;
  return {
    game: { columns, genres: genres.read(cell("genres")) },
    group:
      layout.isSalesChart && !id ? `${identityKey(facts.name)}\n${identityKey(publisher ?? "")}` : columns.identity,
  };
}
