import type { Game } from "../db/generated/client.ts";
import {
  filledFacts,
  foreignIdOf,
  gameColumns,
  OPTIONAL_FACTS,
  type GameColumns,
  type GameFacts,
} from "../domain/games/game-fields.ts";
import type { ImportedGame } from "./imported-games.ts";

export type KnownGame = GameFacts & Pick<Game, "id" | "identity" | "genreIds" | "engine">;

/** Tells whether the file knows something of a game that the catalogue does not. A built-in game is left as it is. */
export function canComplete(game: KnownGame, imported: ImportedGame): boolean {
  const gainsGenres = game.genreIds.length === 0 && imported.genres.length > 0;
  const gained = OPTIONAL_FACTS.filter((fact) => game[fact] === null && imported[fact]);
  return game.engine === null && (gainsGenres || gained.some((fact) => filledFacts(game, imported)[fact] !== null));
}

export function completedColumns(game: KnownGame, imported: ImportedGame): GameColumns {
  return gameColumns(filledFacts(game, imported), foreignIdOf(game) ?? foreignIdOf(imported));
}
