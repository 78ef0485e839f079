import { Random, type Seed } from "../random.ts";
import type { Arena, Bounds } from "./arena.ts";
import { dropPlayerBall, dropRecipe } from "./placement.ts";
import { DEFAULT_MIX, MAX_BALLS, TICKS_PER_SECOND, type Settings } from "./settings.ts";

export const STANDARD_BOUNDS: Bounds = { width: 1600, height: 1000, ballLimit: MAX_BALLS };
/** A player who is alone wins with this fraction of the points that are available at the start. */
const TARGET_SHARE = 0.8;

export function setUpArena(seed: Seed, settings: Settings, bounds: Bounds = STANDARD_BOUNDS): Arena {
  const { playerIds, seconds, ballsPerPlayer, recipes } = settings;
  const random = new Random(seed);
  const arena: Arena = {
    ...bounds,
    tick: 0,
    lastTick: seconds * TICKS_PER_SECOND,
    targetScore: null,
    randomState: random.state,
    nextKey: 1,
    switcher: ["STRAIGHT"],
    players: playerIds.map((id) => ({ id, score: 0, thrust: { x: 0, y: 0 } })),
    balls: [],
  };
  for (let dealt = 0; dealt < ballsPerPlayer; dealt++) {
    playerIds.forEach((id, seat) => dropPlayerBall(arena, random, id, (360 * seat) / playerIds.length));
  }
  for (const recipe of recipes ?? DEFAULT_MIX) dropRecipe(arena, random, recipe);

  if (playerIds.length === 1) {
    const onOffer = arena.balls.reduce((sum, ball) => sum + (ball.playerId === null ? ball.worth : 0), 0);
    arena.targetScore = Math.max(1, Math.round(onOffer * TARGET_SHARE));
  }
  return arena;
}
