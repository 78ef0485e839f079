import type { Feature } from "../../server/feature.ts";
import { addLinkPreviewRoutes } from "./link-preview.routes.ts";
import { openScheduleToAll } from "./open-to-all.ts";
import { ScheduleResolver } from "./schedule.resolver.ts";

export const scheduleFeature: Feature = {
  resolvers: [ScheduleResolver],
  routes: addLinkPreviewRoutes,
  apolloPlugins: [openScheduleToAll],
};
