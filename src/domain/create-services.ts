import { maintenance } from "./admin/maintenance.feature.ts";
import { arcade } from "./arcade/arcade.feature.ts";
import { ballWarRounds } from "./ballwar/ballwar.feature.ts";
import { calendarRevisions } from "../connections/calendar/calendar-feed.ts";
import { commentUpdates } from "./comments/comments.feature.ts";
import { RateLimits } from "./core/rate-limits.ts";
import type { Feature, Services } from "./core/services.ts";
import { createDiscordPosts } from "../connections/discord/discord.feature.ts";
import { games } from "./games/games.feature.ts";
import { storedReplies } from "./idempotency/key-records.ts";
import { createMail } from "../connections/mail/mail.feature.ts";
import { playNotifications } from "./notifications/play-notifications.feature.ts";
import { pollNotifications } from "./notifications/poll-notifications.feature.ts";
import { questNotifications } from "./notifications/quest-notifications.feature.ts";
import { sessionNotifications } from "./notifications/session-notifications.feature.ts";
import { wantedGameNotifications } from "./notifications/wanted-game-notifications.feature.ts";
import { withdrawals } from "./players/withdrawal.ts";
import { plays } from "./plays/plays.feature.ts";
import { polls } from "./polls/polls.feature.ts";
import { quests } from "./quests/quests.feature.ts";
import { reminders } from "./reminders/reminders.feature.ts";
import { seriesUpkeep } from "./series/series.feature.ts";
import { lapsedReplies } from "./sessions/lapsed-replies.feature.ts";
import { sessionUpdates } from "./sessions/session-updates.feature.ts";
import { withdrawFromSessions } from "./sessions/withdraw-player.feature.ts";
import { shelves } from "./shelves/shelves.feature.ts";
import { createWebhooks } from "../connections/webhooks/webhooks.feature.ts";

/** Listeners run in this order, which is also the order of locks: series, sessions, polls, plays, matches, quests. */
function builtInFeatures({ settings, mailer }: Pick<Services, "settings" | "mailer">): Feature[] {
  return [
    withdrawals,
    seriesUpkeep,
    withdrawFromSessions,
    games,
    lapsedReplies,
    sessionUpdates,
    commentUpdates,
    polls,
    shelves,
    plays,
    reminders,
    calendarRevisions,
    ballWarRounds,
    arcade,
    quests,
    sessionNotifications,
    pollNotifications,
    playNotifications,
    wantedGameNotifications,
    questNotifications,
    createWebhooks(settings),
    createMail(mailer),
    ...(settings.discordApp ? [createDiscordPosts(settings.discordApp)] : []),
    storedReplies,
    maintenance,
  ];
}

/** `features` holds those to add after the built-in ones. */
export function createServices(
  base: Pick<Services, "db" | "clock" | "log" | "settings" | "mailer" | "features">,
  limitsRates: boolean,
): Services {
  return {
    ...base,
    features: [...builtInFeatures(base), ...base.features],
    rateLimits: new RateLimits(base.db, limitsRates),
    appState: new Map(),
  };
}
