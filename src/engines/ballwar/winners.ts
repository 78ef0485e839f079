import { isOut, type Arena } from "./arena.ts";

/** Returns null while the round goes on, and an empty list if no one won. */
export function findWinners(arena: Arena): number[] | null {
  const { players, targetScore } = arena;
  const remaining = players.filter((player) => !isOut(arena, player));
  const isTimeUp = arena.tick >= arena.lastTick;

  if (targetScore !== null) {
    if (players.every(({ score }) => score >= targetScore)) return players.map(({ id }) => id);
    return isTimeUp || remaining.length === 0 ? [] : null;
  }
  if (!isTimeUp && remaining.length > 1) return null;
  const highest = Math.max(...remaining.map(({ score }) => score));
  return remaining.filter(({ score }) => score === highest).map(({ id }) => id);
}
