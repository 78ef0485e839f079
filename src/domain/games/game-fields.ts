import { isNil, omitBy, without } from "es-toolkit";
import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { between, clearable, filled, idOf, line, listOf, type Text } from "../../common/input.ts";
import { digest } from "../../common/secrets.ts";
import type { Game } from "../../db/generated/client.ts";
import { MAX_FILTER_IDS, searchFilter } from "../core/filters.ts";
import { alikeKeyOf, fitIndex, naturalKey, wordsKey, wordsOf } from "./game-words.ts";
import { searchWords } from "./word-search.ts";

export const MAX_GENRES = 30;
export const MAX_DEVELOPER_LENGTH = 250;
export const genreName: Text = filled(line(60));

export const MAX_GAME_MINUTES = 100_000;

export const gameFields = z.strictObject({
  name: filled(line(250)),
  developer: clearable(line(MAX_DEVELOPER_LENGTH)),
  genres: listOf(genreName, MAX_GENRES).nullish(),
  // Senet and Go are thousands of years old.
  year: between(-9999, 9999).nullish(),
  minPlayers: between(1, 10_000).nullish(),
  maxPlayers: between(1, 10_000).nullish(),
  minutes: between(1, MAX_GAME_MINUTES).nullish(),
  weight: between(1, 5).nullish(),
  isExpansion: z.boolean().nullish(),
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
  maxMinutes: z.number().min(1, "must be at least 1").nullish(),
  maxWeight: between(1, 5).nullish(),
  isExpansion: z.boolean().nullish(),
  hasLookAlikes: z.boolean().nullish(),
  isBuiltIn: z.boolean().nullish(),
  search: searchWords,
  ownerId: idOf("Player").nullish(),
  wantedById: idOf("Player").nullish(),
});

export type GameFilter = z.output<typeof gameFilter>;
export type GameOrder = "NAME" | "NATURAL" | "RECENTLY_ADDED";

export type GameFacts = Pick<
  Game,
  "name" | "developer" | "year" | "minPlayers" | "maxPlayers" | "minutes" | "weight" | "isExpansion" | "bggId"
>;
type NameKeys = Record<"nameSearch" | "nameWords" | "naturalKey" | "alikeKey", string>;
export type GameColumns = GameFacts & NameKeys & Pick<Game, "identity" | "developerSearch">;

export function identityOf({ name, developer, year }: Pick<Game, "name" | "developer" | "year">): string {
  return digest(JSON.stringify([identityKey(name), identityKey(developer ?? ""), year]));
}

export function requireOrderedCounts({ minPlayers, maxPlayers }: Partial<GameFacts>): void {
  if (minPlayers && maxPlayers && minPlayers > maxPlayers)
    throw badInput("maxPlayers", "must not be less than minPlayers", "BELOW_MIN_PLAYERS");
}

/** A game needs only a name. */
export function factsOf(game: Pick<GameFacts, "name"> & Partial<GameFacts>): GameFacts {
  const { name, developer = null, year = null, minPlayers = null, maxPlayers = null } = game;
  const { minutes = null, weight = null, isExpansion = null, bggId = null } = game;
  return { name, developer, year, minPlayers, maxPlayers, minutes, weight, isExpansion, bggId };
}

export const OPTIONAL_FACTS = without(Object.keys(factsOf({ name: "" })), "name") as Exclude<keyof GameFacts, "name">[];

/** Takes what is unknown of a game from another account of it. A count that contradicts a known one is left out. */
export function filledFacts(game: GameFacts, other: GameFacts): GameFacts {
  const facts = factsOf({ ...other, ...omitBy(game, isNil), name: game.name });
  const isOrdered = (facts.minPlayers ?? 0) <= (facts.maxPlayers ?? Infinity);
  return isOrdered ? facts : { ...facts, minPlayers: game.minPlayers, maxPlayers: game.maxPlayers };
}

export function nameSearchOf(name: string): string {
  return fitIndex(searchKey(name));
}

export function nameKeysOf(name: string): NameKeys {
  const words = wordsOf(name);
  return {
    nameSearch: nameSearchOf(name),
    nameWords: wordsKey(words),
    naturalKey: fitIndex(naturalKey(name)),
    alikeKey: alikeKeyOf(name, words),
  };
}

/** Checks a game's facts against each other, and adds the columns that are derived from them. */
export function gameColumns(given: Pick<GameFacts, "name"> & Partial<GameFacts>, identity?: string): GameColumns {
  const facts = factsOf(given);
  requireOrderedCounts(facts);
  return Object.assign(facts, nameKeysOf(facts.name), {
    identity: identity ?? identityOf(facts),
    developerSearch: facts.developer === null ? null : searchKey(facts.developer),
  });
}

/** Returns a game's identity if it is another catalogue's id, such as `bgg:13`, which an edit must keep. */
export function foreignIdOf({ identity }: Pick<Game, "identity">): string | undefined {
  // A hash has no colon.
  return identity.includes(":") ? identity : undefined;
}
