import { SECOND } from "../../common/clock.ts";
import { abandonExpiredRounds, ballWarListeners } from "../../domain/ballwar/ballwar.listeners.ts";
import { roundRunnerOf } from "../../domain/ballwar/round-runner.ts";
import type { Feature } from "../../server/feature.ts";
import { BallWarResolver } from "./ballwar.resolver.ts";

export const ballWarFeature: Feature = {
  resolvers: [BallWarResolver],
  listeners: ballWarListeners,
  workers: [{ interval: 2 * SECOND, run: abandonExpiredRounds }],
  stop: (services) => roundRunnerOf(services).stop(),
};
