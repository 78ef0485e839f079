import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { between, filled, idOf, line, listOf, type Text } from "../../common/input.ts";
import { digest } from "../../common/secrets.ts";
import type { Game } from "../../db/generated/client.ts";
import { MAX_FILTER_IDS, searchFilter } from "../core/filters.ts";
import { naturalKey, wordSearch, wordsKey } from "./game-words.ts";

/** A search key can be 18 times as long as its name, and must still fit in an index entry. */
const MAX_SORT_KEY_LENGTH = 600;

export const MAX_GENRES = 30;
export const MAX_DEVELOPER_LENGTH = 250;
export const genreName: Text = filled(line(60));

export const gameFields = z.strictObject({
  name: filled(line(250)),
  developer: filled(line(MAX_DEVELOPER_LENGTH)),
  genres: listOf(genreName, MAX_GENRES).min(1, "must name at least one genre"),
  // Senet and Go are thousands of years old.
  year: between(-9999, 9999).nullish(),
  minPlayers: between(1, 10_000).nullish(),
  maxPlayers: between(1, 10_000).nullish(),
});

export const gameChanges = gameFields.partial();

export const gameFilter = z.strictObject({
  ids: listOf(idOf("Game"), MAX_FILTER_IDS).nullish(),
  name: searchFilter,
  developer: searchFilter,
  genres: listOf(line(250), 100)
    .transform((names) => (names.length === 0 ? null : names.map(identityKey)))
    .nullish(),
  players: z.number().min(1, "must be at least 1").nullish(),
  isBuiltIn: z.boolean().nullish(),
  search: wordSearch,
  ownerId: idOf("Player").nullish(),
  wantedById: idOf("Player").nullish(),
});

export type GameFilter = z.output<typeof gameFilter>;
export type GameOrder = "NAME" | "NATURAL" | "RECENTLY_ADDED";

export type GameFacts = Pick<Game, "name" | "developer" | "year" | "minPlayers" | "maxPlayers">;
type NameKeys = Record<"nameSearch" | "nameWords" | "naturalKey", string>;
export type GameColumns = GameFacts & NameKeys & Pick<Game, "identity" | "developerSearch">;

export function identityOf({ name, developer, year }: Pick<Game, "name" | "developer" | "year">): string {
  return digest(JSON.stringify([identityKey(name), identityKey(developer ?? ""), year]));
}

export function requireOrderedCounts({ minPlayers, maxPlayers }: Partial<GameFacts>): void {
  if (minPlayers && maxPlayers && minPlayers > maxPlayers)
    throw badInput("maxPlayers", "must not be less than minPlayers", "BELOW_MIN_PLAYERS");
}

export function nameKeysOf(name: string): NameKeys {
  const fit = (key: string): string => key.slice(0, MAX_SORT_KEY_LENGTH).toWellFormed();
  return { nameSearch: fit(searchKey(name)), nameWords: wordsKey(name), naturalKey: fit(naturalKey(name)) };
}

/** Checks a game's facts against each other, and adds the columns that are derived from them. */
export function gameColumns(facts: Pick<GameFacts, "name"> & Partial<GameFacts>, identity?: string): GameColumns {
  const { name, developer = null, year = null, minPlayers = null, maxPlayers = null } = facts;
  requireOrderedCounts(facts);
  return {
    name,
    developer,
    year,
    minPlayers,
    maxPlayers,
    identity: identity ?? identityOf({ name, developer, year }),
    ...nameKeysOf(name),
    developerSearch: developer === null ? null : searchKey(developer),
  };
}

/** Returns a game's identity if it is another catalogue's id, such as `bgg:13`, which an edit must keep. */
export function foreignIdOf({ identity }: Pick<Game, "identity">): string | undefined {
  // A hash has no colon.
  return identity.includes(":") ? identity : undefined;
}
