import { byAnyone, byPlayer } from "../domain/core/events.ts";

export const importEvents = {
  /** An import records one of these for each of its steps, and no event for each row. */
  "games.imported": byAnyone<{ created: number; completed: number }>(),
  "shelf.imported": byPlayer<{ gameIds: number[] }>(),
  "plays.imported": byPlayer<{ created: number; completed: number }>(),
  /** Each session that this step created has its own event too. */
  "calendar.imported": byPlayer<{ created: number }>(),
};

declare module "../domain/core/events.ts" {
  interface DomainEvents extends Readonly<typeof importEvents> {}
}
