import { range } from "es-toolkit";
import type { ReactElement } from "react";
import "./pictures.css";

/** Neighbouring ids land far apart on the colour wheel. */
const GOLDEN_ANGLE = 137.5;
/** A dark yellow is no colour that anyone would choose. */
const MUDDY_HUES = { from: 45, to: 140 };
const GRIDS = { banner: { columns: 12, rows: 4 }, box: { columns: 4, rows: 3 }, tile: { columns: 2, rows: 2 } };
/** Each is drawn in a square of 10, and turned by quarters. */
const TILES = [
  "M0 0h10A10 10 0 0 1 0 10z",
  "M0 0h10L0 10z",
  "M0 10a5 5 0 0 1 10 0z",
  "M2 5a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  "M5 1l4 4-4 4-4-4z",
];

const segmenter = new Intl.Segmenter();

export type Picture = { url: string } | null | undefined;

/** The app may be open under another address than the club's public one, and loads nothing from elsewhere. */
function pathOf({ url }: { url: string }): string {
  return url.slice(url.lastIndexOf("/pictures/"));
}

function hueOf(id: string): number {
  const share = ((Number(id) * GOLDEN_ANGLE) % 360) / 360;
  return (MUDDY_HUES.to + share * (360 - MUDDY_HUES.to + MUDDY_HUES.from)) % 360;
}

/** Gives the same numbers from 0 to 999 for the same id. */
function numbersOf(id: string): () => number {
  let state = (Number(id) * 7919) % 2_147_483_647 || 1;
  return () => (state = (state * 48_271) % 2_147_483_647) % 1000;
}

function Pattern({ id, columns, rows }: { id: string; columns: number; rows: number }): ReactElement {
  const next = numbersOf(id);
  const hue = hueOf(id);
  const colours = [`0.36 0.07 ${hue}`, `0.52 0.11 ${hue + 15}`, `0.7 0.12 ${hue + 40}`, `0.9 0.05 ${hue + 70}`];
  const first = next();
  const shapes = [first, first + 1 + (next() % (TILES.length - 1))].map((number) => TILES[number % TILES.length]);
  return (
    <>
      {range(columns * rows).map((tile) => {
        const back = next() % 2;
        const front = back + 1 + (next() % (colours.length - back - 1));
        return (
          <g key={tile} transform={`translate(${(tile % columns) * 10} ${Math.floor(tile / columns) * 10})`}>
            <path d="M0 0h10v10H0z" fill={`oklch(${colours[back]})`} shapeRendering="crispEdges" />
            <path
              d={shapes[next() % 2]}
              fill={`oklch(${colours[front]})`}
              transform={`rotate(${(next() % 4) * 90} 5 5)`}
            />
          </g>
        );
      })}
    </>
  );
}

/** Shows a thing's picture, or else a pattern that its id decides. Its name always stands beside it. */
export function Cover({
  id,
  picture,
  shape,
}: {
  id: string;
  picture: Picture;
  shape: keyof typeof GRIDS;
}): ReactElement {
  const className = `cover ${shape}`;
  if (picture)
    return <img className={className} src={pathOf(picture)} alt="" loading={shape === "banner" ? "eager" : "lazy"} />;
  const grid = GRIDS[shape];
  return (
    <svg
      className={className}
      viewBox={`0 0 ${grid.columns * 10} ${grid.rows * 10}`}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <Pattern id={id} {...grid} />
    </svg>
  );
}

export function Avatar({ id, name, picture }: { id: string; name: string; picture?: Picture }): ReactElement {
  if (picture) return <img className="avatar" src={pathOf(picture)} alt="" loading="lazy" />;
  const [initial] = segmenter.segment(name);
  return (
    <span
      className="avatar"
      aria-hidden="true"
      data-initial={initial?.segment.toUpperCase()}
      style={{ background: `oklch(0.47 0.09 ${hueOf(id)})` }}
    />
  );
}
