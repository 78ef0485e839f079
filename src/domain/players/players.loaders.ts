import { alignRows, batchAcrossRequests } from "../core/batching.ts";
import { createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import type { Player } from "../core/player.ts";
import { playerList, selectPlayersById, selectPlayersByTokenHash, type PlayerWithToken } from "./players.sql.ts";

export const playerById = createIdLoader<Player>((db, ids) => db.query(selectPlayersById({ ids })));

/** This has no cache, because a subscription must check its token again for each update. */
export const playerByTokenHash = batchAcrossRequests<string, PlayerWithToken | null>(async ({ db }, hashes) =>
  alignRows(hashes, await db.query(selectPlayersByTokenHash({ hashes })), ({ tokenHash }) => tokenHash),
);

export const tokenById = createIdLoader((db, ids) => db.client.token.findMany({ where: { id: { in: ids } } }));

export const pageOfPlayers = createPageLoader(playerList);
