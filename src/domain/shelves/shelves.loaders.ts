import { groupBy } from "es-toolkit";
import type { ShelfItem } from "../../db/generated/client.ts";
import { alignRows } from "../core/batching.ts";
import { createLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { markerList, selectSuggestions, type Suggestion } from "./shelves.sql.ts";

type ItemKey = Pick<ShelfItem, "playerId" | "gameId">;

const identify = ({ playerId, gameId }: ItemKey): string => `${playerId} ${gameId}`;

export const shelfItemByPlayerAndGame = createLoader<ItemKey, ShelfItem | null>(
  async ({ db }, keys) => {
    const OR = Object.entries(groupBy(keys, ({ playerId }) => playerId)).map(([playerId, own]) => ({
      playerId: Number(playerId),
      gameId: { in: own.map(({ gameId }) => gameId) },
    }));
    return alignRows(keys.map(identify), await db.client.shelfItem.findMany({ where: { OR } }), identify);
  },
  { identify },
);

export const pageOfMarkers = createPageLoader(markerList);

export const suggestionsBySessionId = createLoader<
  { sessionId: number; limit: number; isForTable: boolean },
  Suggestion[]
>(
  async ({ db }, keys) => {
    const ids = keys.map(({ sessionId }) => sessionId);
    const bySession = groupBy(
      await db.query(selectSuggestions(ids, keys[0]?.limit ?? 0, keys[0]?.isForTable ?? false)),
      ({ sessionId }) => sessionId,
    );
    return ids.map((id) => bySession[id] ?? []);
  },
  { identify: (key) => JSON.stringify(key), groupOf: ({ limit, isForTable }) => `${limit} ${isForTable}` },
);
