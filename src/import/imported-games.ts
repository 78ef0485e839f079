import { factsOf, type GameFacts } from "../domain/games/game-fields.ts";
import { identityOf } from "../domain/games/game-fields.ts";
import { pack, type Packed } from "./packed.ts";

/** The search indexes make a game's cost grow with its text. A row with none costs as much as `ROW_CHARACTERS`. */
const CHARACTERS_PER_STEP = 6000;
const ROW_CHARACTERS = 50;

export interface ImportedGame extends GameFacts {
  identity: string;
  genres: string[];
}

/** `foreignId` has the form `bgg:13`. */
export function importedGame(
  given: Pick<GameFacts, "name"> & Partial<GameFacts>,
  foreignId: string | null = null,
  genres: string[] = [],
): ImportedGame {
  const facts = factsOf(given);
  const bggId = Number(/^bgg:([1-9]\d{0,8})$/.exec(foreignId ?? "")?.[1]) || null;
  return Object.assign(facts, { bggId, identity: foreignId || identityOf(facts), genres });
}

export type PackedGames = Packed<ImportedGame>;

export function packGames(games: ImportedGame[]): PackedGames {
  const seen = new Set<string>();
  return pack(games, ({ name, developer, genres }) => {
    const newGenres = genres.filter((genre) => !seen.has(genre));
    for (const genre of newGenres) seen.add(genre);
    const text = [name, developer, ...newGenres].join("");
    return (text.length + ROW_CHARACTERS * (1 + newGenres.length)) / CHARACTERS_PER_STEP;
  });
}
