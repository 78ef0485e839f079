import { IllegalMove } from "../engine.ts";
import { Random, type Seed } from "../random.ts";
import { neighbours, step, TILE, type Cell, type Direction } from "./grid.ts";
import { ASSISTANTS_PER_LEVEL, levelAt, SKILLS_PER_LEVEL, type Level, type Maze } from "./level.ts";

export const SKILLS_TO_WIN = 3;
const APPEASED_TURNS = 10;

export type MazeMove = Direction | "CLIMB" | "APPEASE" | "WAIT";

/** Names the most notable thing that happened in a turn. */
export type Outcome = "SKILL" | "CLIMBED" | "APPEASED" | "CALM_ENDED" | "CAUGHT" | "FAILED" | "WON";

export interface MazeState {
  random: Seed;
  levelIndex: number;
  player: Cell;
  assistants: Cell[];
  skillCells: Cell[];
  skills: number;
  /** The player is safe for this many more turns. */
  appeasedTurns: number;
  outcome: Outcome | null;
}

export function setUpMaze(maze: Maze, seed: Seed): MazeState {
  return enterLevel(maze, 0, seed);
}

export function playTurn(maze: Maze, before: MazeState, move: MazeMove): MazeState {
  if (isWon(before)) throw new IllegalMove("The maze is already won.");
  const moved = takeSkill(movePlayer(maze, { ...before, outcome: null }, move));
  const level = levelAt(maze, moved.levelIndex);

  if (level.besideInstructor.includes(moved.player)) {
    if (moved.skills >= SKILLS_TO_WIN) return { ...moved, outcome: "WON" };
    return { ...enterLevel(maze, 0, moved.random), outcome: "FAILED" };
  }

  const after = moveAssistants(level, moved);
  if (after.appeasedTurns > 0) {
    const appeasedTurns = after.appeasedTurns - 1;
    return { ...after, appeasedTurns, outcome: appeasedTurns === 0 ? "CALM_ENDED" : after.outcome };
  }
  const isCaught = [after.player, ...neighbours(level, after.player)].some((cell) => after.assistants.includes(cell));
  return isCaught ? { ...enterLevel(maze, after.levelIndex, after.random), outcome: "CAUGHT" } : after;
}

export function isWon(state: MazeState): boolean {
  return state.outcome === "WON";
}

function enterLevel(maze: Maze, levelIndex: number, seed: Seed): MazeState {
  const level = levelAt(maze, levelIndex);
  const random = new Random(seed);
  const assistants = draw(random, level.assistantSpots, ASSISTANTS_PER_LEVEL);
  const vacant = level.skillSpots.filter((cell) => !assistants.includes(cell));
  const skillCells = draw(random, vacant, SKILLS_PER_LEVEL);
  return {
    random: random.state,
    levelIndex,
    player: level.start,
    assistants,
    skillCells,
    skills: 0,
    appeasedTurns: 0,
    outcome: null,
  };
}

function movePlayer(maze: Maze, state: MazeState, move: MazeMove): MazeState {
  const level = levelAt(maze, state.levelIndex);
  switch (move) {
    case "WAIT":
      return state;
    case "CLIMB":
      if (level.tiles[state.player] !== TILE.ladder) throw new IllegalMove("You are not on a ladder.");
      return { ...enterLevel(maze, state.levelIndex + 1, state.random), skills: state.skills, outcome: "CLIMBED" };
    case "APPEASE":
      if (state.skills === 0) throw new IllegalMove("You have no skill to appease the assistants with.");
      return { ...state, skills: state.skills - 1, appeasedTurns: APPEASED_TURNS, outcome: "APPEASED" };
    default: {
      const player = step(level, state.player, move);
      if (player === undefined) throw new IllegalMove("A wall is in the way.");
      if (state.appeasedTurns === 0 && state.assistants.includes(player)) {
        throw new IllegalMove("An assistant is in the way.");
      }
      return { ...state, player };
    }
  }
}

function takeSkill(state: MazeState): MazeState {
  if (!state.skillCells.includes(state.player)) return state;
  const skillCells = state.skillCells.filter((cell) => cell !== state.player);
  return { ...state, skillCells, skills: state.skills + 1, outcome: "SKILL" };
}

/** Assistants keep off the ladder and each other, so that a view hides neither behind a `T`. */
function moveAssistants(level: Level, state: MazeState): MazeState {
  const random = new Random(state.random);
  const assistants = [...state.assistants];
  for (const [index, from] of state.assistants.entries()) {
    const free = neighbours(level, from).filter((to) => level.tiles[to] !== TILE.ladder && !assistants.includes(to));
    assistants[index] = free[random.below(free.length)] ?? from;
  }
  return { ...state, assistants, random: random.state };
}

function draw(random: Random, spots: Cell[], count: number): Cell[] {
  const left = [...spots];
  return Array.from({ length: count }, () => left.splice(random.below(left.length), 1)).flat();
}
