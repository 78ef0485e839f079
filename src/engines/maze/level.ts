import { BrokenScenario } from "../engine.ts";
import { neighbours, reachableCells, TILE, type Cell, type Grid } from "./grid.ts";

export const ASSISTANTS_PER_LEVEL = 2;
export const SKILLS_PER_LEVEL = 3;

export interface Level extends Grid {
  start: Cell;
  besideInstructor: Cell[];
  skillSpots: Cell[];
  assistantSpots: Cell[];
}

export interface Maze {
  levels: Level[];
}

/** Holds a level as its file draws it. */
export interface Drawing extends Grid {
  /** Levels are numbered from 1. */
  number: number;
  firstLine: number;
}

type Landmark = "start" | "ladder" | "instructor";

/** Checks that a drawing can be played, and finds where assistants and skills may be put. */
export function checkLevel(drawing: Drawing, isLast: boolean): Level {
  const { width, tiles } = drawing;
  const goalName = isLast ? "instructor" : "ladder";
  const stray = tiles.indexOf(isLast ? TILE.ladder : TILE.instructor);
  if (stray >= 0) {
    refuse(
      drawing,
      stray,
      isLast ? "is the last, so it cannot have a ladder (^)" : "is not the last, so it cannot have the instructor (%)",
    );
  }
  const start = findOnly(drawing, "start");
  const goal = findOnly(drawing, goalName);

  const besideInstructor = isLast ? neighbours(drawing, goal) : [];
  if (besideInstructor.includes(start)) refuse(drawing, start, "starts beside the instructor");
  // A step beside the instructor ends the game or restarts it, so nothing there or beyond can be collected.
  const reachable = reachableCells(drawing, start, besideInstructor);
  if (!(isLast ? besideInstructor : [goal]).some((cell) => reachable.has(cell))) {
    refuse(drawing, goal, `has no way from its start to the ${goalName} (${TILE[goalName]})`);
  }

  const skillSpots = [...reachable].filter((cell) => tiles[cell] === TILE.open && !besideInstructor.includes(cell));
  const nearStart = neighbours(drawing, start).flatMap((cell) => [cell, ...neighbours(drawing, cell)]);
  const assistantSpots = skillSpots.filter((cell) => !nearStart.includes(cell));
  const spotsNeeded = ASSISTANTS_PER_LEVEL + SKILLS_PER_LEVEL;
  if (skillSpots.length < spotsNeeded || assistantSpots.length < ASSISTANTS_PER_LEVEL) {
    refuse(
      drawing,
      start,
      `has too little room for its assistants and skills: it needs ${spotsNeeded} open cells that can be reached` +
        `${isLast ? " without stepping beside the instructor" : ""}, ${ASSISTANTS_PER_LEVEL} of them more than ` +
        `two steps from the start, and has ${skillSpots.length} and ${assistantSpots.length}`,
    );
  }
  return { width, tiles, start, besideInstructor, skillSpots, assistantSpots };
}

function findOnly(drawing: Drawing, landmark: Landmark): Cell {
  const tile = TILE[landmark];
  const first = drawing.tiles.indexOf(tile);
  if (first < 0) refuse(drawing, 0, `has no ${landmark} (${tile})`);
  const second = drawing.tiles.indexOf(tile, first + 1);
  if (second >= 0) refuse(drawing, second, `has a second ${landmark} (${tile})`);
  return first;
}

function refuse({ number, firstLine, width }: Drawing, at: Cell, fault: string): never {
  throw new BrokenScenario(firstLine + Math.floor(at / width), `level ${number} ${fault}`);
}

export function levelAt(maze: Maze, index: number): Level {
  const level = maze.levels[index];
  if (!level) throw new RangeError(`The maze has no level ${index + 1}.`);
  return level;
}
