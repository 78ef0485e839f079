import type { Arena } from "./arena.ts";
import type { Input } from "./inputs.ts";
import { setUpArena } from "./setup.ts";
import { playTick } from "./tick.ts";
import { viewArena, type BallWarView } from "./view.ts";
import { findWinners } from "./winners.ts";

export type { Arena, BallWarView, Input };

export const ballWar = {
  rulesVersion: 1,
  setup: setUpArena,
  step: playTick,
  winners: findWinners,
  view: viewArena,
};
