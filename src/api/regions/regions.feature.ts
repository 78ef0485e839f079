import { regionEvents } from "../../domain/regions/regions.events.ts";
import { regionById } from "../../domain/regions/regions.loaders.ts";
import type { Feature } from "../../server/feature.ts";
import { RegionResolver } from "./region.resolver.ts";

export const regionsFeature: Feature = {
  resolvers: [RegionResolver],
  tables: { regions: { limitedBy: "Only admins add them, up to 100." } },
  nodes: { Region: { find: regionById, isPublic: true, log: { table: "regions" } } },
  events: regionEvents,
};
