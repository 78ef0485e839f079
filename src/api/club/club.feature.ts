import { clubEvents } from "../../domain/club/club.events.ts";
import { clubWorker } from "../../domain/club/load-club.ts";
import type { Feature } from "../../server/feature.ts";
import { AboutResolver } from "./about.resolver.ts";
import { ClubResolver } from "./club.resolver.ts";
import { addRestoreRoutes } from "./restore.routes.ts";

export const clubFeature: Feature = {
  resolvers: [AboutResolver, ClubResolver],
  routes: addRestoreRoutes,
  tables: { community: { limitedBy: "It has one row." }, service_states: { limitedBy: "A service has one." } },
  events: clubEvents,
  workers: [clubWorker],
};
