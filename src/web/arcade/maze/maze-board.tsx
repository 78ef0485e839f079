import { type ReactElement, useLayoutEffect, useRef } from "react";
import type { MazeFragment } from "../../generated/operations.ts";
import { cellsOf, MazeTiles, PIECES, PLAYER } from "./maze-tiles.tsx";

const MIN_CELL_PIXELS = 11;
const MAX_CELL_PIXELS = 44;

function describe(rows: string[]): string {
  return cellsOf(rows)
    .flatMap(({ tile, x, y }) => (PIECES[tile] ? [`${PIECES[tile].name} at row ${y + 1}, column ${x + 1}`] : []))
    .join("; ");
}

/** A level too large for its frame scrolls, and follows the player. */
export function MazeBoard({ view: { rows, appeasedTurns } }: { view: MazeFragment }): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  useLayoutEffect(() => {
    const player = cellsOf(rows).find(({ tile }) => tile === PLAYER);
    if (!frame.current || !player) return;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    frame.current.scrollTo(
      ((player.x + 0.5) / width) * scrollWidth - clientWidth / 2,
      ((player.y + 0.5) / height) * scrollHeight - clientHeight / 2,
    );
  }, [rows, width, height]);
  return (
    <div className="maze-board" ref={frame} tabIndex={0} role="img" aria-label={`The maze: ${describe(rows)}`}>
      <svg
        className={appeasedTurns > 0 ? "calm" : undefined}
        viewBox={`0 0 ${width} ${height}`}
        style={{ minWidth: width * MIN_CELL_PIXELS, maxWidth: width * MAX_CELL_PIXELS }}
      >
        <MazeTiles rows={rows} />
      </svg>
    </div>
  );
}
