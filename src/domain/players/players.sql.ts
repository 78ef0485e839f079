import { expressionBuilder, sql } from "kysely";
import { Prisma, type Token } from "../../db/generated/client.ts";
import type { DB } from "../../db/generated/kysely/tables.ts";
import {
  allOf,
  anyOf,
  columnsExcept,
  compileOnce,
  keyArray,
  kysely,
  whenSet,
  type Condition,
  type Query,
} from "../../db/sql.ts";
import { byColumn, type LogRules } from "../core/change-log.sql.ts";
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

export type PlayerWithToken = Player &
  Pick<Token, "isReadOnly" | "expiresAt"> & { tokenId: number; tokenHash: string; tokenName: string | null };

export const selectPlayersWithTokens = selectPlayers
  .innerJoin("tokens", "tokens.playerId", "players.id")
  .select([
    "tokens.id as tokenId",
    "tokens.hash as tokenHash",
    "tokens.name as tokenName",
    "tokens.isReadOnly",
    "tokens.expiresAt",
  ]);

export const selectPlayersByTokenHash = compileOnce<{ hashes: string[] }, PlayerWithToken>(({ hashes }) =>
  selectPlayersWithTokens.where("tokens.hash", "=", eb.fn.any(keyArray(hashes, "text"))),
);

export const isMember: Condition = eb.not(eb.ref("players.awaitsApproval"));

export const playerList: List<
  Player & { usernameKey: string },
  { filter: Omit<PlayerFilter, "awaitsApproval">; awaitsApproval: boolean | null }
> = {
  rows: ({ filter, awaitsApproval }) =>
    selectPlayers.select("usernameKey").where(
      allOf(
        whenSet(awaitsApproval, (awaits) => (awaits ? eb.ref("players.awaitsApproval") : isMember)),
        matchesFilter(filter, {
          ids: (ids) => eb("players.id", "=", anyOf(ids)),
          search: (pattern) => eb("usernameSearch", "like", pattern).or("nameSearch", "like", pattern),
          email: (part) => sql`strpos(lower(email), lower(${part})) > 0`,
          regionId: (id) => eb("regionId", "=", id),
          role: (role) => eb("role", "=", role),
          isSuspended: (isSuspended) => eb("isSuspended", "=", isSuspended),
        }),
      ),
    ),
  needsOwnPlan: ({ filter }) => isAnyFieldSet(filter),
  order: () => ({ name: "players", direction: "ASC", keys: [["usernameKey", "text"]] }),
};

export const playerLogRules: LogRules = {
  table: "players",
  canSee: () => isMember,
  mentions: { Game: [byColumn("shelf_items", "gameId", "playerId")] },
};

export function selectAndLockActivePlayers(ids: number[]): Query<{ id: number }> {
  return kysely
    .selectFrom("players")
    .select("id")
    .where("id", "=", anyOf(ids))
    .where("isSuspended", "=", false)
    .where("awaitsApproval", "=", false)
    .orderBy("id")
    .forKeyShare();
}

/** Skips a token that is being revoked, so that it waits for no one. */
export function updateLastUses(uses: { id: number; at: Date }[]): Query<unknown> {
  return sql`
    UPDATE tokens SET "lastUsedAt" = greatest("lastUsedAt", used.at) FROM (
      SELECT id, at FROM json_to_recordset(${JSON.stringify(uses)}::json) AS noted(id int, at timestamptz)
      JOIN tokens USING (id) FOR NO KEY UPDATE OF tokens SKIP LOCKED
    ) used WHERE tokens.id = used.id`;
}
