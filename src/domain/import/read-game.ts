import { z } from "zod";
import { identityKey } from "../../common/fold.ts";
import { line, listOf, parseInput } from "../../common/input.ts";
import { gameColumns, type GameFacts, gameFields } from "../games/game-fields.ts";
import { genreName, MAX_GENRES } from "../games/genres.ts";
import { countIn, idIn, listIn, textIn, yearIn } from "./cells.ts";
import type { Field, Layout } from "./columns.ts";

const importedFields = gameFields.extend({
  developer: gameFields.shape.developer.nullable(),
  genres: listOf(genreName, MAX_GENRES),
  id: z.nullable(line(100)),
});

export interface ImportedGame extends GameFacts {
  /** Its identity, and the key by which a later import knows it. */
  key: string;
  genres: string[];
}

/** A row's game, and what it shares with the other rows of the same game. Throws a Refusal for a bad row. */
export function readGame(cells: string[], layout: Layout): { game: ImportedGame; group: string } {
  const cell = (field: Field): string => cells[layout.columns.get(field) ?? -1] ?? "";
  const publisher = textIn(cells[layout.publisher ?? -1] ?? "");
  const { id, genres, ...facts } = parseInput(importedFields, {
    name: cell("name"),
    id: idIn(cell("id")),
    // Not split at commas, which are part of names such as "Koei Co., Ltd."
    developer: listIn(cell("developer"), /[;|]/).join(", ") || publisher,
    genres: listIn(cell("genres"), /[;,|\n]/),
    year: yearIn(cell("year")),
    minPlayers: countIn(cell("minPlayers"), "minPlayers"),
    maxPlayers: countIn(cell("maxPlayers"), "maxPlayers"),
  });
  const { identity, name, developer, year, minPlayers, maxPlayers } = gameColumns(facts);
  const key = id ? `${layout.catalogue}:${id}` : identity;
  return {
    game: { key, name, developer, year, minPlayers, maxPlayers, genres },
    group: layout.isSalesChart && !id ? `${identityKey(name)}\n${identityKey(publisher ?? "")}` : key,
  };
}
