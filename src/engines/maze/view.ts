import { TILE } from "./grid.ts";
import { levelAt, type Maze } from "./level.ts";
import { SKILLS_TO_WIN, type MazeState, type Outcome } from "./rules.ts";

export interface MazeView {
  level: number;
  levels: number;
  rows: string[];
  skills: number;
  appeasedTurns: number;
  message: string | null;
}

const MESSAGES: Record<Outcome, string> = {
  SKILL: "You picked up a skill.",
  CLIMBED: "You climbed to the next level.",
  APPEASED: "You spent a skill, and the assistants calm down.",
  CALM_ENDED: "The assistants are calm no longer.",
  CAUGHT: "An assistant caught you. Your skills are gone, and the level starts again.",
  FAILED: `The instructor expects ${SKILLS_TO_WIN} skills, and sends you back to the start of level 1.`,
  WON: "The instructor is impressed. You win!",
};

export function viewMaze(maze: Maze, state: MazeState): MazeView {
  const { width, tiles } = levelAt(maze, state.levelIndex);
  const picture = tiles.replace(TILE.start, TILE.open).split("");
  for (const cell of state.skillCells) picture[cell] = TILE.skill;
  for (const cell of state.assistants) picture[cell] = TILE.assistant;
  picture[state.player] = TILE.player;

  const ladderHint = tiles[state.player] === TILE.ladder ? "You are on the ladder." : null;
  return {
    level: state.levelIndex + 1,
    levels: maze.levels.length,
    rows: Array.from({ length: tiles.length / width }, (_, row) =>
      picture.slice(row * width, (row + 1) * width).join(""),
    ),
    skills: state.skills,
    appeasedTurns: state.appeasedTurns,
    message: state.outcome ? MESSAGES[state.outcome] : ladderHint,
  };
}
