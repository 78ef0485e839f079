import { expressionBuilder } from "kysely";
import { Prisma, type Token } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import { anyOf, columnsExcept, compileOnce, keyArray, kysely, type Query } from "../../db/sql.ts";
import { matchesFilter } from "../core/filters.sql.ts";
import { isAnyFieldSet } from "../core/filters.ts";
import type { List } from "../core/page-loader.ts";
import { UNLOADED_PLAYER_COLUMNS, type Player } from "../core/player.ts";
import type { PlayerFilter } from "./player-fields.ts";

const eb = expressionBuilder<DB, "players">();

const PLAYER_COLUMNS = columnsExcept(Prisma.PlayerScalarFieldEnum, UNLOADED_PLAYER_COLUMNS).map(
  (column) => `players.${column}` as const,
);

/** Other statements start from this, and join what they need. */
export const selectPlayers = kysely.selectFrom("players").select(PLAYER_COLUMNS);

export const selectPlayersById = compileOnce<{ ids: number[] }, Player>(({ ids }) =>
  selectPlayers.where("players.id", "=", anyOf(ids)),
);

export type PlayerWithToken = Player & Pick<Token, "isReadOnly" | "expiresAt"> & { tokenId: number; tokenHash: string };

export const selectPlayersWithTokens = selectPlayers
  .innerJoin("tokens", "tokens.playerId", "players.id")
  .select(["tokens.id as tokenId", "tokens.hash as tokenHash", "tokens.isReadOnly", "tokens.expiresAt"]);

export const selectPlayersByTokenHash = compileOnce<{ hashes: string[] }, PlayerWithToken>(({ hashes }) =>
  selectPlayersWithTokens.where("tokens.hash", "=", eb.fn.any(keyArray(hashes, "text"))),
);

export const playerList: List<Player & { usernameKey: string }, PlayerFilter> = {
  rows: (filter) =>
    selectPlayers.select("usernameKey").where(
      matchesFilter(filter, {
        search: (pattern) => eb("usernameSearch", "like", pattern).or("nameSearch", "like", pattern),
        regionId: (id) => eb("regionId", "=", id),
        role: (role) => eb("role", "=", role),
        isSuspended: (isSuspended) => eb("isSuspended", "=", isSuspended),
      }),
    ),
  needsOwnPlan: isAnyFieldSet,
  order: () => ({ name: "players", direction: "ASC", keys: [["usernameKey", "text"]] }),
};

export function selectAndLockActivePlayers(ids: number[]): Query<{ id: number }> {
  return kysely
    .selectFrom("players")
    .select("id")
    .where("id", "=", anyOf(ids))
    .where("isSuspended", "=", false)
    .orderBy("id")
    .forKeyShare();
}
