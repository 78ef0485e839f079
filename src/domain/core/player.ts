import type { Player as PlayerRow } from "../../db/generated/client.ts";

/**
 * These columns serve only to search and sort. They are not loaded, since one page of sessions can read a hundred
 * players.
 */
export const UNLOADED_PLAYER_COLUMNS = [
  "nameSearch",
  "usernameKey",
  "usernameSearch",
  "usernameSkeleton",
  "usernameKeySkeleton",
  "emailKey",
  "lastEntryId",
] as const;

export type Player = Omit<PlayerRow, (typeof UNLOADED_PLAYER_COLUMNS)[number]>;
