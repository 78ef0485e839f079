import { detachMatches, withdrawFromArcade } from "./arcade/hooks.ts";
import { leaveRounds } from "./ballwar/round-actions.ts";
import { RateLimits } from "./core/rate-limits.ts";
import type { Services } from "./core/scope.ts";
import { withdrawFromQuests } from "./quests/withdraw-player.ts";
import { reviseEventsOfGame } from "./sessions/calendar-feed.ts";
import { freeComingSeats, withdrawFromSessions } from "./sessions/withdraw-player.ts";

/** Where the features are wired together. */
export function createServices(
  base: Pick<Services, "db" | "clock" | "log" | "settings">,
  limitsRates: boolean,
): Services {
  return {
    ...base,
    hooks: {
      playerDeleted: [withdrawFromSessions, leaveRounds, withdrawFromArcade, withdrawFromQuests],
      playerSuspended: [freeComingSeats, leaveRounds],
      gameRenamed: [reviseEventsOfGame],
      sessionDeleted: [detachMatches],
    },
    rateLimits: new RateLimits(base.db, limitsRates),
    kept: new Map(),
  };
}
