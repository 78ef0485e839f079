import type { Random } from "../random.ts";
import { findPlayer, type Arena } from "./arena.ts";
import { dropRecipe } from "./placement.ts";
import type { BallBehavior, Recipe } from "./settings.ts";
import { limitThrust } from "./steering.ts";

export type Input =
  | { kind: "steer"; playerId: number; x: number; y: number }
  | { kind: "add"; recipe: Recipe }
  | { kind: "switch"; behaviors: BallBehavior[] }
  | { kind: "leave"; playerId: number };

export function applyInput(arena: Arena, random: Random, input: Input): void {
  switch (input.kind) {
    case "steer": {
      const player = findPlayer(arena, input.playerId);
      if (player) player.thrust = limitThrust(input);
      break;
    }
    case "add":
      dropRecipe(arena, random, input.recipe);
      break;
    case "switch":
      // A switcher switched to itself would never finish its tick.
      arena.switcher = input.behaviors.filter((name) => name !== "SWITCHER");
      break;
    case "leave":
      arena.balls = arena.balls.filter((ball) => ball.playerId !== input.playerId);
      break;
  }
}
