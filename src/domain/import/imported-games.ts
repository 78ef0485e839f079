import { deserialize, serialize } from "node:v8";
import { chunk } from "es-toolkit";
import { pace } from "../../common/pace.ts";
import type { GameFacts } from "../games/game-fields.ts";

const BATCH_SIZE = 500;

export interface ImportedGame extends GameFacts {
  identity: string;
  genres: string[];
  /** An earlier import may have stored one of these as the developer. A game has this list if it may have been stored with no id. */
  otherDevelopers?: string[];
}

/** Games leave the reader's thread as batches of bytes, since receiving them all as objects would block the server. */
export interface PackedGames {
  count: number;
  batches: Uint8Array[];
}

export function packGames(games: ImportedGame[]): PackedGames {
  return { count: games.length, batches: chunk(games, BATCH_SIZE).map((batch) => serialize(batch)) };
}

/** The embedded database never yields to the event loop, so this pauses between batches. */
export async function* unpackGames({ batches }: PackedGames): AsyncGenerator<ImportedGame[]> {
  const yieldIfDue = pace();
  for (const batch of batches) {
    yield deserialize(batch) as ImportedGame[];
    await yieldIfDue();
  }
}
