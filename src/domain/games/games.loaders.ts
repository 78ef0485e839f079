import { createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { gameList, genreList, selectGamesById, selectHeirs, selectLookAlikes, type Game } from "./games.sql.ts";

export const gameById = createIdLoader<Game>((db, ids) => db.query(selectGamesById({ ids })));

export const genreById = createIdLoader((db, ids) => db.client.genre.findMany({ where: { id: { in: ids } } }));

export const pageOfGames = createPageLoader(gameList);

export const pageOfGenres = createPageLoader(genreList);

export const lookAlikesByGameId = createIdLoader((db, ids) => db.query(selectLookAlikes(ids)));

export const heirByGameId = createIdLoader((db, ids) => db.query(selectHeirs(ids)));
