import type { Feature } from "../../server/feature.ts";
import { AdventureResolver } from "./adventure.resolver.ts";

export const adventureFeature: Feature = {
  resolvers: [AdventureResolver],
};
