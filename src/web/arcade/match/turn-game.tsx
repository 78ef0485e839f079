import { type ReactElement, useState } from "react";
import { Adventure } from "../adventure/adventure.tsx";
import { Maze } from "../maze/maze.tsx";
import type { GameProps } from "./game-props.ts";
import { type Pace, Replay } from "./replay.tsx";
import type { View } from "./use-view-at.ts";

const MAZE_PACE: Pace = { turns: 1, milliseconds: 250, requestGap: 125, describe: (turn) => `Turn ${turn}` };
const READING_PACE: Pace = { ...MAZE_PACE, milliseconds: 2000 };

export function TurnGame(props: GameProps): ReactElement {
  const { match } = props;
  const [replayed, setReplayed] = useState<View | null>(null);
  const view = replayed ?? match.view;
  return (
    <>
      {match.status !== "RUNNING" && (
        <Replay match={match} pace={view.__typename === "MazeView" ? MAZE_PACE : READING_PACE} onView={setReplayed} />
      )}
      {view.__typename === "MazeView" && <Maze {...props} view={view} />}
      {view.__typename === "AdventureView" && <Adventure {...props} view={view} />}
    </>
  );
}
