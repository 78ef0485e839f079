import { type Cell, DIRECTIONS, type Grid, neighbours, step, TILE } from "../../src/engines/maze/grid.ts";
import { SKILLS_PER_LEVEL } from "../../src/engines/maze/level.ts";
import type { MazeMove, MazeView } from "../../src/engines/maze/maze.ts";
import { SKILLS_TO_WIN } from "../../src/engines/maze/rules.ts";

const DETOUR_AROUND_ASSISTANT = 4;

/** Collects skills, spends the spare ones to pass assistants, and otherwise keeps out of their reach. */
export function nextMove(view: MazeView): MazeMove {
  const grid = { width: view.rows[0]?.length ?? 0, tiles: view.rows.join("") };
  const player = grid.tiles.indexOf(TILE.player);
  const assistants = cellsOf(grid, TILE.assistant);
  const skills = cellsOf(grid, TILE.skill);
  const ladder = cellsOf(grid, TILE.ladder);
  const besideInstructor = cellsOf(grid, TILE.instructor).flatMap((cell) => neighbours(grid, cell));
  const isLastLevel = view.level === view.levels;
  const canPass = view.skills >= SKILLS_TO_WIN;
  if (!isLastLevel && ladder.length === 0) return "CLIMB";

  const spareSkills = view.skills + skills.length + (view.levels - view.level) * SKILLS_PER_LEVEL - SKILLS_TO_WIN;
  const isDoneHere = isLastLevel ? canPass : skills.length === 0;
  // With no skill in sight, an assistant either stands on one or can deal new ones by a catch.
  const wanted = skills.length > 0 ? skills : assistants;
  const targets = isDoneHere ? [...ladder, ...besideInstructor] : wanted;
  const forbidden = canPass ? [] : besideInstructor;
  const around = (cell: Cell) => [cell, ...neighbours(grid, cell)];
  const isFarFromLimits = view.appeasedTurns > 0;
  const threatened = isFarFromLimits ? [] : assistants.flatMap(around).flatMap(around);
  const costs = costsTo(grid, targets, forbidden, threatened);

  const options = [
    ...DIRECTIONS.flatMap((move) => {
      const to = step(grid, player, move);
      return to === undefined || forbidden.includes(to) || (!isFarFromLimits && assistants.includes(to))
        ? []
        : [{ move, to }];
    }),
    { move: "WAIT" as const, to: player },
  ].sort((a, b) => (costs.get(a.to) ?? Number.MAX_VALUE) - (costs.get(b.to) ?? Number.MAX_VALUE));
  const isSafe = ({ to }: { to: Cell }) => besideInstructor.includes(to) || !threatened.includes(to);

  const [best] = options;
  if (best && (isSafe(best) || targets === assistants)) return best.move;
  if (view.skills > 0 && spareSkills > 0) return "APPEASE";
  return (options.find(isSafe) ?? best)?.move ?? "WAIT";
}

function cellsOf({ tiles }: Grid, tile: string): Cell[] {
  return tiles.split("").flatMap((each, cell) => (each === tile ? [cell] : []));
}

function costsTo(grid: Grid, targets: Cell[], forbidden: Cell[], threatened: Cell[]): Map<Cell, number> {
  const costs = new Map(targets.map((cell) => [cell, 0]));
  const queue = [...costs];
  for (const [cell, cost] of queue) {
    const onward = cost + (threatened.includes(cell) ? DETOUR_AROUND_ASSISTANT : 1);
    for (const next of neighbours(grid, cell)) {
      if (forbidden.includes(next) || onward >= (costs.get(next) ?? Infinity)) continue;
      costs.set(next, onward);
      queue.push([next, onward]);
    }
  }
  return costs;
}
