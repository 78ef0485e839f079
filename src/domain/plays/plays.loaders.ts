import { groupBy } from "es-toolkit";
import { createChildLoader, createIdLoader, createLoader, type Loader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { playList, selectTalliesOfGames, selectTalliesOfPlayers, type StatsCriteria, type Tally } from "./plays.sql.ts";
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

export const pageOfPlays = createPageLoader(playList);

export const pageOfRatings = createPageLoader(ratingList);

interface TallyKey {
  id: number;
  viewerId: number;
  criteria: StatsCriteria;
}

function createTallyLoader(select: typeof selectTalliesOfPlayers): Loader<TallyKey, Tally[]> {
  return createLoader<TallyKey, Tally[]>(
    async ({ db }, keys) => {
      const [{ viewerId, criteria }, ids] = [keys[0] as TallyKey, keys.map(({ id }) => id)];
      const byId = groupBy(await db.query(select(ids, viewerId, criteria)), ({ id }) => id);
      return ids.map((id) => byId[id] ?? []);
    },
    {
      identify: (key) => JSON.stringify(key),
      groupOf: ({ viewerId, criteria }) => JSON.stringify([viewerId, criteria]),
    },
  );
}

export const talliesByPlayerId = createTallyLoader(selectTalliesOfPlayers);

export const talliesByGameId = createTallyLoader(selectTalliesOfGames);
