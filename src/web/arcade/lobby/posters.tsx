import type { ReactElement } from "react";
import type { BallPaint } from "../../generated/operations.ts";
import { PAINTS } from "../ballwar/paints.ts";
import { MazeTiles } from "../maze/maze-tiles.tsx";

const MAZE = [
  "###############",
  "#   #     $  ^#",
  "# # # ### ### #",
  "# #  *  #   # #",
  "# ##### # # # #",
  "#$        # T #",
  "###############",
];

const BALLS: [paint: BallPaint, x: number, y: number, radius: number, color: string][] = [
  ["BALL", 5, 3.8, 1.4, "var(--brass)"],
  ["FISH", 8.2, 2.9, 0.6, "#70c8b8"],
  ["FISH", 9.2, 5.2, 0.5, "#8fb4e0"],
  ["PLANET", 12.3, 2.4, 1.2, "#c88f70"],
  ["SQUARE", 1.8, 1.7, 0.55, "#a890d0"],
  ["TRIANGLE", 13, 5.7, 0.55, "#e08878"],
  ["BALL", 1.9, 5.5, 0.35, "#90c870"],
];

export function AdventurePoster(): ReactElement {
  return (
    <>
      <circle cx="2.6" cy="1.8" r=".8" fill="var(--on-hall)" />
      <path d="M11 1.7L3.5 2.6v2z" fill="var(--brass)" opacity=".25" />
      <path d="M0 5.8q3-.9 6-.2t9-.6v2H0z" fill="#2f5a53" />
      <path d="M10.2 5.8l.35-3.6h.9l.35 3.6zM10.4 1.4l.6-.6.6.6z" fill="var(--on-hall)" />
      <path d="M10.6 1.45h.8v.7h-.8zM3.6 5.5l2.4.5-.6.5-1.5-.3zM4.9 5.6l.4-1.6.7 1.8z" fill="var(--brass)" />
    </>
  );
}

export function MazePoster(): ReactElement {
  return <MazeTiles rows={MAZE} />;
}

export function BallWarPoster(): ReactElement {
  return (
    <>
      {BALLS.map(([paint, x, y, radius, color]) => (
        <g key={x} transform={`translate(${x} ${y}) scale(${radius})`}>
          <path d={PAINTS[paint].body} fill={color} />
          <path d={PAINTS[paint].detail} fill="var(--on-hall)" />
        </g>
      ))}
    </>
  );
}
