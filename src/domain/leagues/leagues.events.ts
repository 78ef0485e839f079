import { byPlayer } from "../core/events.ts";
import type { League } from "./league-facts.ts";

export const leagueEvents = {
  "league.created": byPlayer<{ league: League }>(),
  "league.changed": byPlayer<{ league: League }>(),
  "league.deleted": byPlayer<{ league: League }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof leagueEvents> {}
}
