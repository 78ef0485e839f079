import { backfill } from "../../domain/core/backfill.ts";
import { byColumn, byListColumn } from "../../domain/core/change-log.sql.ts";
import { nameKeysOf } from "../../domain/games/game-fields.ts";
import { gameEvents } from "../../domain/games/games.events.ts";
import { genreById } from "../../domain/games/games.loaders.ts";
import { GAMES } from "../../domain/games/games.ts";
import { GENRES } from "../../domain/games/genres.ts";
import { gameOrStandIn } from "../../domain/games/stand-in.ts";
import type { Feature } from "../../server/feature.ts";
import { CatalogueResolver } from "./catalogue.resolver.ts";
import { GameResolver } from "./game.resolver.ts";

import type { Game } from "../../domain/games/game-reads.ts";

export const gamesFeature: Feature = {
  resolvers: [CatalogueResolver, GameResolver],
  tables: {
    games: {
      personal: {
        creatorId: {
          onDelete: "SET NULL",
          myData: "games",
          omit: ["identity", "importKey", "nameSearch", "developerSearch", "nameWords", "naturalKey", "alikeKey"],
        },
      },
      quotas: [GAMES],
    },
    genres: {
      personal: { creatorId: { onDelete: "AT_LAST", myData: "genres", omit: ["nameKey", "nameSearch"] } },
      quotas: [GENRES],
    },
    game_aliases: {
      limitedBy: "Only admins merge games, and an import gives a game one for each of three catalogues.",
    },
  },
  nodes: {
    Game: {
      find: gameOrStandIn,
      snapshot: (_scope, { name, developer, creatorId }: Game) => ({ lines: [name, developer], authorId: creatorId }),
      log: {
        table: "games",
        mentions: { Player: [byColumn("games", "creatorId")], Genre: [byListColumn("games", "genreIds")] },
      },
    },
    Genre: { find: genreById, log: { table: "genres" } },
  },
  events: gameEvents,
  prepare: ({ db }) => backfill(db, { table: "games", source: "name", column: "alikeKey" }, nameKeysOf),
};
