import type { Feature } from "../../server/feature.ts";
import { MazeResolver } from "./maze.resolver.ts";

export const mazeFeature: Feature = {
  resolvers: [MazeResolver],
};
