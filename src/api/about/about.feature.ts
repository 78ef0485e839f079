import type { Feature } from "../../server/feature.ts";
import { AboutResolver } from "./about.resolver.ts";

export const aboutFeature: Feature = {
  resolvers: [AboutResolver],
};
