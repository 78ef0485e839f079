import type { Feature } from "../../server/feature.ts";
import { addDiscordRoutes } from "./discord.routes.ts";
import { followSessions } from "./follow-sessions.ts";
import { postJobs } from "./posts.ts";

export const discordFeature: Feature = {
  routes: addDiscordRoutes,
  tables: { discord_posts: { limitedBy: "A session has one in each channel." } },
  configure: ({ settings: { discordApp } }) => (discordApp ? followSessions(discordApp) : {}),
  cleanUp: (tx, { clock }) => postJobs.dropAbandoned(tx, clock()),
};
