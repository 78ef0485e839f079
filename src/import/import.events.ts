import { ABOUT_ACTOR, byAnyone, byPlayer } from "../domain/core/events.ts";

export const importEvents = {
  /** An import records one of these for each of its steps, and no event for each row. */
  "games.imported": byAnyone<{ created: number; completed: number }>({
    as: "game.stale",
    subjects: () => [{ type: "Game", id: 0 }],
  }),
  "shelf.imported": byPlayer<{ gameIds: number[] }>({ ...ABOUT_ACTOR, as: "shelf.changed" }),
  "plays.imported": byPlayer<{ created: number; completed: number }>({
    as: "play.stale",
    subjects: () => [{ type: "Play", id: 0 }],
  }),
  /** Each session that this step created has its own event too. */
  "calendar.imported": byPlayer<{ created: number }>(),
};

declare module "../domain/core/events.ts" {
  interface DomainEvents extends Readonly<typeof importEvents> {}
}
