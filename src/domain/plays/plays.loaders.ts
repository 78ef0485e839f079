import { groupBy } from "es-toolkit";
import { createChildLoader, createIdLoader, createLoader, type Loader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { createViewerRule } from "../core/viewer-rule.ts";
import type { StatsFilter } from "./play-fields.ts";
import {
  canSeePlay,
  mayConfirmPlay,
  playList,
  selectTalliesOfGames,
  selectTalliesOfPlayers,
  type Tally,
} from "./plays.sql.ts";
import { ratingList } from "./ratings.sql.ts";

/** This does not check visibility. Resolvers use `visiblePlay`. */
export const playById = createIdLoader((db, ids) => db.client.play.findMany({ where: { id: { in: ids } } }));

export const resultsByPlayId = createChildLoader(
  (db, ids) => db.client.playResult.findMany({ where: { playId: { in: ids } }, orderBy: { position: "asc" } }),
  ({ playId }) => playId,
);

export const disowningsByPlayId = createChildLoader(
  (db, ids) => db.client.playDisowning.findMany({ where: { playId: { in: ids } } }),
  ({ playId }) => playId,
);

export const playVisibility = createViewerRule("plays", canSeePlay);

export const rightToConfirm = createViewerRule("plays", mayConfirmPlay);

export const pageOfPlays = createPageLoader(playList);

export const pageOfRatings = createPageLoader(ratingList);

interface TallyKey {
  id: number;
  viewerId: number;
  filter: StatsFilter;
}

function createTallyLoader(select: typeof selectTalliesOfPlayers): Loader<TallyKey, Tally[]> {
  return createLoader<TallyKey, Tally[]>(
    async ({ db }, keys) => {
      const [{ viewerId, filter }, ids] = [keys[0] as TallyKey, keys.map(({ id }) => id)];
      const byId = groupBy(await db.query(select(ids, viewerId, filter)), ({ id }) => id);
      return ids.map((id) => byId[id] ?? []);
    },
    {
      identify: (key) => JSON.stringify(key),
      groupOf: ({ viewerId, filter }) => JSON.stringify([viewerId, filter]),
    },
  );
}

export const talliesByPlayerId = createTallyLoader(selectTalliesOfPlayers);

export const talliesByGameId = createTallyLoader(selectTalliesOfGames);

export const expansionsByPlayId = createChildLoader(
  (db, ids) => db.client.playExpansion.findMany({ where: { playId: { in: ids } } }),
  ({ playId }) => playId,
);
