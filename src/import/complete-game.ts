import type { Game } from "../db/generated/client.ts";
import { foreignIdOf, gameColumns, type GameColumns, type GameFacts } from "../domain/games/game-fields.ts";
import type { ImportedGame } from "./imported-games.ts";

export type KnownGame = GameFacts & Pick<Game, "id" | "identity" | "genreIds" | "engine">;

const FACTS = ["developer", "year", "minPlayers", "maxPlayers"] as const;

/** Returns the game's facts, with the unknown ones taken from the file. */
function filledFacts(game: KnownGame, imported: ImportedGame): GameFacts {
  const minPlayers = game.minPlayers ?? imported.minPlayers;
  const maxPlayers = game.maxPlayers ?? imported.maxPlayers;
  const counts = (minPlayers ?? 0) <= (maxPlayers ?? Infinity) ? { minPlayers, maxPlayers } : {};
  return { ...game, developer: game.developer ?? imported.developer, year: game.year ?? imported.year, ...counts };
}

/** Tells whether the file knows something of a game that the catalogue does not. A built-in game is left as it is. */
export function canComplete(game: KnownGame, imported: ImportedGame): boolean {
  const facts = filledFacts(game, imported);
  const gainsGenres = game.genreIds.length === 0 && imported.genres.length > 0;
  return game.engine === null && (gainsGenres || FACTS.some((fact) => facts[fact] !== game[fact]));
}

export function completedColumns(game: KnownGame, imported: ImportedGame): GameColumns {
  return gameColumns(filledFacts(game, imported), foreignIdOf(game));
}
