import { z } from "zod";
import { badInput } from "../../common/errors.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { between, filled, idOf, line, listOf, type Text } from "../../common/input.ts";
import { digest } from "../../common/secrets.ts";
import type { Game } from "../../db/generated/client.ts";
import { MAX_FILTER_IDS, searchFilter } from "../core/filters.ts";

/** A search key can be 18 times as long as its name, and must still fit in an index entry. */
const MAX_SORT_KEY_LENGTH = 600;

export const MAX_GENRES = 30;
export const genreName: Text = filled(line(60));

export const gameFields = z.strictObject({
  name: filled(line(250)),
  developer: filled(line(250)),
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
});

export type GameFilter = z.output<typeof gameFilter>;
export type GameOrder = "NAME" | "RECENTLY_ADDED";

export type GameFacts = Pick<Game, "name" | "developer" | "year" | "minPlayers" | "maxPlayers">;
export type GameColumns = GameFacts & Pick<Game, "identity" | "nameSearch" | "developerSearch">;

/** Checks a game's facts against each other, and adds the columns that are derived from them. */
export function gameColumns(facts: Pick<GameFacts, "name"> & Partial<GameFacts>): GameColumns {
  const { name, developer = null, year = null, minPlayers = null, maxPlayers = null } = facts;
  if (minPlayers !== null && maxPlayers !== null && minPlayers > maxPlayers) {
    throw badInput("maxPlayers", "must not be less than minPlayers");
  }
  return {
    name,
    developer,
    year,
    minPlayers,
    maxPlayers,
    identity: digest(JSON.stringify([identityKey(name), identityKey(developer ?? ""), year])),
    nameSearch: searchKey(name).slice(0, MAX_SORT_KEY_LENGTH).toWellFormed(),
    developerSearch: developer === null ? null : searchKey(developer),
  };
}

/**
 * An imported game's identity may be another catalogue's id, such as `bgg:13`, which a rename must keep. A hash has no
 * colon.
 */
export function hasForeignId({ identity }: Pick<Game, "identity">): boolean {
  return identity.includes(":");
}
