import { createChildLoader, createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { leagueList } from "./leagues.sql.ts";

export const leagueById = createIdLoader((db, ids) => db.client.league.findMany({ where: { id: { in: ids } } }));

export const pageOfLeagues = createPageLoader(leagueList);

export const gamesByLeagueId = createChildLoader(
  (db, ids) => db.client.leagueGame.findMany({ where: { leagueId: { in: ids } }, orderBy: { gameId: "asc" } }),
  ({ leagueId }) => leagueId,
);
