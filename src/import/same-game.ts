import { sortBy } from "es-toolkit";
import { identityKey, searchKey } from "../common/fold.ts";
import { foreignIdOf, nameSearchOf, type GameFacts } from "../domain/games/game-fields.ts";
import type { ImportedGame } from "./imported-games.ts";

export const MAX_NAMESAKES = 50;

/** These tell games of one name apart. */
export type Traits = Pick<GameFacts, "name" | "developer" | "year" | "bggId"> & { identity: string };

function differ<Value>(one: Value | null, other: Value | null): boolean {
  return one !== null && other !== null && one !== other;
}

export function catalogueOf(game: Pick<Traits, "identity">): string | undefined {
  return foreignIdOf(game)?.split(":")[0];
}

/** The ids of two catalogues say nothing about each other, except that a video game on Steam is no board game. */
function haveOtherIds(one: Traits, other: Traits): boolean {
  const catalogues = [catalogueOf(one), catalogueOf(other)];
  if (catalogues[0] !== undefined && catalogues[0] === catalogues[1]) return one.identity !== other.identity;
  const isOnTable = (one.bggId ?? other.bggId) !== null || catalogues.includes("myludo");
  return differ(one.bggId, other.bggId) || (catalogues.includes("steam") && isOnTable);
}

export function developerKeyOf({ developer }: Traits): string | null {
  return developer === null ? null : searchKey(developer);
}

/** Takes games whose names have one search key. One list names the designer and another the publisher. */
export function mayBeSame(one: Traits, other: Traits): boolean {
  if (one.bggId !== null && one.bggId === other.bggId) return true;
  // All names of punctuation alone have the empty key.
  if (nameSearchOf(one.name) === "" && identityKey(one.name) !== identityKey(other.name)) return false;
  return !haveOtherIds(one, other) && !differ(one.year, other.year);
}

/** Within one list, another developer does mean another game. */
export function mayBeSameInList(one: Traits, other: Traits): boolean {
  return mayBeSame(one, other) && !differ(developerKeyOf(one), developerKeyOf(other));
}

/**
 * Finds the games of a file that repeat another with less about it, as "Azul" does beside "Azul, 2017". It maps the
 * identity of each to that other one, unless several fit.
 */
export function findRepeats(games: ImportedGame[]): Map<string, ImportedGame> {
  const byName = new Map<string, ImportedGame[]>();
  // A file's ids come from one catalogue, so only a game with none can repeat another.
  if (!games.every(foreignIdOf))
    for (const game of games) {
      const key = nameSearchOf(game.name);
      // An array that is pushed to takes room for 17.
      if (!byName.get(key)?.push(game)) byName.set(key, [game]);
    }
  const repeats = new Map<string, ImportedGame>();
  for (const namesakes of byName.values()) {
    if (namesakes.length < 2 || namesakes.length > MAX_NAMESAKES) continue;
    const distinct: ImportedGame[] = [];
    for (const game of sortBy(namesakes, [
      (some) => !foreignIdOf(some),
      ({ year }) => year === null,
      ({ developer }) => !developer,
    ])) {
      const [same, ...more] = distinct.filter((other) => mayBeSameInList(game, other));
      if (same && more.length === 0) repeats.set(game.identity, same);
      else distinct.push(game);
    }
  }
  return repeats;
}
