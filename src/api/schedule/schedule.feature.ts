import type { Feature } from "../../server/feature.ts";
import { addLinkPreviewRoutes } from "./link-preview.routes.ts";
import { ScheduleResolver } from "./schedule.resolver.ts";

export const scheduleFeature: Feature = {
  resolvers: [ScheduleResolver],
  routes: addLinkPreviewRoutes,
};
