/** Files and views draw the maze with these characters. */
export const TILE = {
  open: " ",
  wall: "#",
  start: "@",
  ladder: "^",
  instructor: "%",
  skill: "$",
  assistant: "T",
  player: "*",
} as const;

/** Stored matches depend on this order, because an assistant's step is drawn from it. */
export const DIRECTIONS = ["UP", "LEFT", "DOWN", "RIGHT"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** A cell is an index into a grid's `tiles`. */
export type Cell = number;

export interface Grid {
  width: number;
  /** Holds all rows, joined into one string. */
  tiles: string;
}

/** Returns the next cell, or undefined if a wall, the instructor or the grid's edge is in the way. */
export function step({ width, tiles }: Grid, from: Cell, direction: Direction): Cell | undefined {
  const column = from % width;
  if ((direction === "LEFT" && column === 0) || (direction === "RIGHT" && column === width - 1)) return undefined;
  const to = from + { UP: -width, LEFT: -1, DOWN: width, RIGHT: 1 }[direction];
  const tile = tiles[to];
  return tile === undefined || tile === TILE.wall || tile === TILE.instructor ? undefined : to;
}

export function neighbours(grid: Grid, cell: Cell): Cell[] {
  return DIRECTIONS.map((direction) => step(grid, cell, direction)).filter((to) => to !== undefined);
}

/** Returns every cell that can be reached from `start` without walking through one of `stops`. */
export function reachableCells(grid: Grid, start: Cell, stops: Cell[]): Set<Cell> {
  const reached = new Set([start]);
  for (const cell of reached) {
    if (stops.includes(cell)) continue;
    for (const next of neighbours(grid, cell)) reached.add(next);
  }
  return reached;
}
