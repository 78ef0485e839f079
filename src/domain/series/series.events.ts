import type { Series, Session } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";
import type { Player } from "../core/player.ts";

export const seriesEvents = {
  "series.created": byPlayer<{ seriesId: number }>(),
  /** Its pattern, its hosts, its code or those whom it keeps out changed, or it was extended. Each date has its own event. */
  "series.changed": byPlayer<{ seriesId: number }>(),
  /** A player became a regular or stopped being one. `session` is the next date, if there is one. */
  "series.regularChanged": byPlayer<{
    series: Series;
    session: Session | null;
    player: Player;
    isRegular: boolean;
  }>({
    // Members may see a private series for one public date, but not who its regulars are.
    isShared: ({ series }) => ({ before: series.visibility === "PUBLIC", after: series.visibility === "PUBLIC" }),
  }),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof seriesEvents> {}
}
