import type { Match } from "../../db/generated/client.ts";
import { byAnyone, byPlayer } from "../core/events.ts";

export const arcadeEvents = {
  "match.started": byPlayer<{ match: Match }>(),
  /** A turn-based move was made, and the match goes on. */
  "match.moved": byPlayer<{ match: Match }>(false),
  /** A running match was changed from outside, and so settles no quest. */
  "match.adjusted": byPlayer<{ match: Match }>(),
  "match.ended": byAnyone<{ match: Match; winnerIds: number[] }>(),
  "scenario.created": byPlayer<{ scenarioId: number }>(),
  "scenario.deleted": byPlayer<{ scenarioId: number }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof arcadeEvents> {}
}
