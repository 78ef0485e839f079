import type { Feature } from "../../server/feature.ts";
import { DISCORD_APP } from "./discord-status.ts";
import { addDiscordRoutes } from "./discord.routes.ts";
import { followSessions } from "./follow-sessions.ts";
import { announcementPostJobs, postAnnouncements, queueAnnouncementPosts } from "./post-announcements.ts";
import { postJobs } from "./posts.ts";

export const discordFeature: Feature = {
  routes: addDiscordRoutes,
  tables: { discord_posts: { limitedBy: "A session has one in each channel." } },
  outsideServices: [DISCORD_APP],
  configure({ settings: { discordApp } }) {
    if (!discordApp) return {};
    const { listeners, workers } = followSessions(discordApp);
    return { listeners: [listeners, queueAnnouncementPosts], workers: [...workers, postAnnouncements(discordApp)] };
  },
  async cleanUp(tx, { clock }) {
    for (const queue of [postJobs, announcementPostJobs]) await queue.dropAbandoned(tx, clock());
  },
};
