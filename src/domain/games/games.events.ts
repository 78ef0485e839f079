import type { Genre } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";
import type { Game } from "./games.sql.ts";

export const gameEvents = {
  "game.created": byPlayer<{ game: Game }>(),
  "game.changed": byPlayer<{ before: Game; after: Game }>(),
  "game.deleted": byPlayer<{ game: Game }>(),
  /** Each feature moves what it holds of the dropped game, which is then deleted. */
  "game.merged": byPlayer<{ kept: Game; dropped: Game }>({
    as: "game.deleted",
    subjects: ({ dropped }) => [{ type: "Game", id: dropped.id }],
  }),
  "genre.renamed": byPlayer<{ genre: Genre }>(),
  /** Its games get the `heir`, if it is merged into one. */
  "genre.deleted": byPlayer<{ genre: Genre; heir: Genre | null }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof gameEvents> {}
}
