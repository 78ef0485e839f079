import type { Player as PlayerRow } from "../../db/generated/client.ts";

/** These serve only to search and sort. A page of sessions reads a hundred players, so they are not loaded. */
export const UNLOADED_PLAYER_COLUMNS = [
  "nameSearch",
  "usernameKey",
  "usernameSearch",
  "emailKey",
  "lastEntryId",
] as const;

export type Player = Omit<PlayerRow, (typeof UNLOADED_PLAYER_COLUMNS)[number]>;
