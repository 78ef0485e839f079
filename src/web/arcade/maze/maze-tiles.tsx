import type { ReactElement } from "react";

const WALL = "#";
export const PLAYER = "*";

/** Maps each character of a view's rows to a drawing on a 24 by 24 grid. */
export const PIECES: Record<string, { name: string; path: string }> = {
  [PLAYER]: { name: "you", path: "M12 1a11 11 0 1 0 .01 0zM7.5 8h3v4h-3zM13.5 8h3v4h-3zM7 14.5h10q-5 7-10 0z" },
  $: { name: "skill", path: "M12 2l3 6.5 7 1-5 5 1.2 7-6.2-3.5-6.2 3.5 1.2-7-5-5 7-1z" },
  T: {
    name: "assistant",
    path: "M12 1a6.5 6.5 0 1 0 .01 0zM7.5 5.5l4 1.5v2h-4zM16.5 5.5l-4 1.5v2h4zM2 23q0-8 7.5-8l2.5 5 2.5-5q7.5 0 7.5 8z",
  },
  "^": { name: "ladder", path: "M5 1h2.5v3h9V1H19v22h-2.5v-3h-9v3H5zM7.5 6.5v4.2h9V6.5zM7.5 13.2v4.3h9v-4.3z" },
  "%": { name: "instructor", path: "M12 3l11 6-1 .6V17h-1.5v-6.6L12 15 1 9zM5.5 13.5L12 17l6.5-3.5V18q-6.5 6-13 0z" },
};

export function Piece({ tile, x = 0, y = 0 }: { tile: string; x?: number; y?: number }): ReactElement | null {
  const piece = PIECES[tile];
  return piece ? (
    <path className={`piece ${piece.name}`} d={piece.path} transform={`translate(${x} ${y}) scale(${1 / 24})`} />
  ) : null;
}

export function cellsOf(rows: string[]): { tile: string; x: number; y: number }[] {
  return rows.flatMap((row, y) => Array.from(row, (tile, x) => ({ tile, x, y })));
}

/** Draws a level at one SVG unit for each cell. */
export function MazeTiles({ rows }: { rows: string[] }): ReactElement {
  const cells = cellsOf(rows);
  const walls = cells.filter(({ tile }) => tile === WALL).map(({ x, y }) => `M${x + 0.04} ${y + 0.04}h.92v.92h-.92z`);
  return (
    <>
      <path className="walls" d={walls.join("")} />
      {cells
        .filter(({ tile }) => tile in PIECES)
        .map((cell) => (
          <Piece key={`${cell.x} ${cell.y}`} {...cell} />
        ))}
    </>
  );
}
