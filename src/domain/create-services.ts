import { maintenance } from "./admin/maintenance.feature.ts";
import { arcade } from "./arcade/arcade.feature.ts";
import { ballWarRounds } from "./ballwar/ballwar.feature.ts";
import { calendarRevisions } from "./calendar/calendar-feed.ts";
import { RateLimits } from "./core/rate-limits.ts";
import type { Feature, Services, Settings } from "./core/services.ts";
import { storedReplies } from "./idempotency/key-records.ts";
import { questNotifications } from "./notifications/quest-notifications.feature.ts";
import { sessionNotifications } from "./notifications/session-notifications.feature.ts";
import { quests } from "./quests/quests.feature.ts";
import { reminders } from "./reminders/reminders.feature.ts";
import { sessionUpdates } from "./sessions/session-updates.feature.ts";
import { withdrawFromSessions } from "./sessions/withdraw-player.feature.ts";
import { createWebhooks } from "./webhooks/webhooks.feature.ts";

/** Listeners run in this order, which is also the order of locks: sessions, then matches, then quests. */
function builtInFeatures(settings: Settings): Feature[] {
  return [
    withdrawFromSessions,
    sessionUpdates,
    reminders,
    calendarRevisions,
    ballWarRounds,
    arcade,
    quests,
    sessionNotifications,
    questNotifications,
    createWebhooks(settings),
    storedReplies,
    maintenance,
  ];
}

/** `features` holds those to add after the built-in ones. */
export function createServices(
  base: Pick<Services, "db" | "clock" | "log" | "settings" | "features">,
  limitsRates: boolean,
): Services {
  return {
    ...base,
    features: [...builtInFeatures(base.settings), ...base.features],
    rateLimits: new RateLimits(base.db, limitsRates),
    appState: new Map(),
  };
}
