import { type ReactElement, useEffect, useRef } from "react";
import { type MazeFragment, MoveInMaze } from "../../generated/operations.ts";
import { count } from "../../ui/format.ts";
import type { GameProps } from "../match/game-props.ts";
import { Narration } from "../match/narration.tsx";
import { useMoves } from "../match/use-moves.ts";
import { MazeBoard } from "./maze-board.tsx";
import { MazeControls } from "./maze-controls.tsx";
import { Piece, PIECES, PLAYER } from "./maze-tiles.tsx";

export function Maze({ match, isPlaying, view }: GameProps & { view: MazeFragment }): ReactElement {
  const { play, hint, setHint } = useMoves(match, MoveInMaze);
  const stage = useRef<HTMLDivElement>(null);
  // On a phone, the board and the arrows together fill the screen.
  useEffect(
    () => void (isPlaying && stage.current?.querySelector(".maze-controls")?.scrollIntoView({ block: "nearest" })),
    [],
  );
  return (
    <div className="stage" ref={stage}>
      <div className="stack">
        <div className="chips">
          <span className="badge">
            Level {view.level} of {view.levels}
          </span>
          <span className="badge gold">{count(view.skills, "skill")}</span>
          {match.status === "RUNNING" && <span className="badge">Turn {match.turn}</span>}
          {view.appeasedTurns > 0 && <span className="badge good">Calm for {count(view.appeasedTurns, "turn")}</span>}
        </div>
        <MazeBoard view={view} />
        <Narration message={view.message} hint={hint} />
      </div>
      <div className="card stack">
        {isPlaying && <MazeControls play={play} setHint={setHint} />}
        <ul className="legend">
          {Object.entries(PIECES).map(([tile, { name }]) => (
            <li key={tile}>
              <svg viewBox="0 0 1 1" aria-hidden="true">
                <Piece tile={tile} />
              </svg>
              {tile === PLAYER && !isPlaying ? "player" : name}
            </li>
          ))}
        </ul>
        <p className="muted">
          Reach the instructor with 3 skills. An assistant who gets beside you takes them all, unless you have spent one
          to appease them.
        </p>
      </div>
    </div>
  );
}
