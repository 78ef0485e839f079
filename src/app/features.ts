import "reflect-metadata";
import { adminFeature } from "../api/admin/admin.feature.ts";
import { adventureFeature } from "../api/adventure/adventure.feature.ts";
import { announcementsFeature } from "../api/announcements/announcements.feature.ts";
import { arcadeFeature } from "../api/arcade/arcade.feature.ts";
import { ballWarFeature } from "../api/ballwar/ballwar.feature.ts";
import { blocksFeature } from "../api/blocks/blocks.feature.ts";
import { changesFeature } from "../api/changes/changes.feature.ts";
import { clubFeature } from "../api/club/club.feature.ts";
import { commentsFeature } from "../api/comments/comments.feature.ts";
import { gamesFeature } from "../api/games/games.feature.ts";
import { hostNewsFeature } from "../api/host-news/host-news.feature.ts";
import { leaguesFeature } from "../api/leagues/leagues.feature.ts";
import { mazeFeature } from "../api/maze/maze.feature.ts";
import { nodesFeature } from "../api/nodes/nodes.feature.ts";
import { notificationsFeature } from "../api/notifications/notifications.feature.ts";
import { picturesFeature } from "../api/pictures/pictures.feature.ts";
import { playersFeature } from "../api/players/players.feature.ts";
import { playsFeature } from "../api/plays/plays.feature.ts";
import { pollsFeature } from "../api/polls/polls.feature.ts";
import { questsFeature } from "../api/quests/quests.feature.ts";
import { regionsFeature } from "../api/regions/regions.feature.ts";
import { remindersFeature } from "../api/reminders/reminders.feature.ts";
import { reportsFeature } from "../api/reports/reports.feature.ts";
import { scheduleFeature } from "../api/schedule/schedule.feature.ts";
import { scoresFeature } from "../api/scores/scores.feature.ts";
import { seriesFeature } from "../api/series/series.feature.ts";
import { sessionsFeature } from "../api/sessions/sessions.feature.ts";
import { shelvesFeature } from "../api/shelves/shelves.feature.ts";
import { signInFeature } from "../api/sign-in/sign-in.feature.ts";
import { tablesFeature } from "../api/tables/tables.feature.ts";
import { tournamentsFeature } from "../api/tournaments/tournaments.feature.ts";
import { turnoutFeature } from "../api/turnout/turnout.feature.ts";
import { calendarFeature } from "../connections/calendar/calendar.feature.ts";
import { discordFeature } from "../connections/discord/discord.feature.ts";
import { mailFeature } from "../connections/mail/mail.feature.ts";
import { pushFeature } from "../connections/push/push.feature.ts";
import { webhooksFeature } from "../connections/webhooks/webhooks.feature.ts";
import { importsFeature } from "../import/import.feature.ts";
import type { Feature } from "../server/feature.ts";
import { requestsFeature } from "../server/requests.feature.ts";
import { maintenanceFeature } from "./maintenance.feature.ts";

/** Listeners and withdrawal steps run in this order, so it follows the order of locks. */
export const BUILT_IN_FEATURES: Feature[] = [
  requestsFeature,
  clubFeature,
  nodesFeature,
  changesFeature,
  playersFeature,
  signInFeature,
  adminFeature,
  blocksFeature,
  reportsFeature,
  gamesFeature,
  seriesFeature,
  remindersFeature,
  sessionsFeature,
  tablesFeature,
  turnoutFeature,
  hostNewsFeature,
  commentsFeature,
  announcementsFeature,
  pollsFeature,
  scheduleFeature,
  shelvesFeature,
  playsFeature,
  tournamentsFeature,
  leaguesFeature,
  picturesFeature,
  ballWarFeature,
  arcadeFeature,
  adventureFeature,
  mazeFeature,
  regionsFeature,
  scoresFeature,
  questsFeature,
  notificationsFeature,
  importsFeature,
  calendarFeature,
  webhooksFeature,
  mailFeature,
  pushFeature,
  discordFeature,
  maintenanceFeature,
];
