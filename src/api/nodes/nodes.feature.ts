import type { Feature } from "../../server/feature.ts";
import { NodeResolver } from "./node.resolver.ts";

export const nodesFeature: Feature = {
  resolvers: [NodeResolver],
};
