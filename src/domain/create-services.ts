import type { Clock } from "../common/clock.ts";
import type { Database } from "../db/database.ts";
import { RateLimits } from "./core/rate-limits.ts";
import type { Services, Settings } from "./core/scope.ts";
import { withdrawFromQuests } from "./quests/withdraw-player.ts";
import { withdrawFromSessions } from "./sessions/withdraw-player.ts";

/** The one place that knows every feature, and so the place where they are wired together. */
export function createServices(db: Database, clock: Clock, settings: Settings, limitsRates: boolean): Services {
  return {
    db,
    clock,
    settings,
    hooks: { playerDeleted: [withdrawFromSessions, withdrawFromQuests] },
    rateLimits: new RateLimits(db, limitsRates),
    loaders: new Map(),
  };
}
