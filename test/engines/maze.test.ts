import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { IllegalMove } from "../../src/engines/engine.ts";
import { maze } from "../../src/engines/maze/maze.ts";
import { nextMove } from "../support/maze-bot.ts";

const builtIn = maze.parse(readFileSync("src/engines/maze/built-in.maze", "utf8"));
// With one row to a level, a cell's number is its column.
const corridors = maze.parse("2 1 12\n@          ^\n@       %   ");
const seeds = fc.tuple(...Array(4).fill(fc.nat(2 ** 32 - 1)));
const forSeeds = (check) => fc.assert(fc.property(seeds, check), { seed: 5, numRuns: 50 });

const replay = (scenario, state, moves) => moves.reduce((now, move) => maze.apply(scenario, now, move), state);
const play = (state, ...moves) => replay(corridors, state, moves);
const given = (state) => ({ ...maze.setup(corridors, [1, 2, 3, 4], null), assistants: [], skillCells: [], ...state });
const viewOf = (state) => maze.view(corridors, state);

function expectFreshLevel(state, levelIndex, skills) {
  expect(state).toMatchObject({ levelIndex, skills, player: 0, appeasedTurns: 0 });
  expect([state.assistants.length, state.skillCells.length]).toEqual([2, 3]);
}

test("a level is dealt on separate cells, with assistants away from the start and nothing past the instructor", () => {
  const scenario = maze.parse("1 1 12\n@      %    ");
  forSeeds((seed) => {
    const [row] = maze.view(scenario, maze.setup(scenario, seed, null)).rows;
    expect(row).toMatch(/^\*\$\$(TT\$|T\$T|\$TT) % {4}$/);
  });
});

describe("a move", () => {
  test.each([
    ["UP", 22],
    ["LEFT", 42],
    ["DOWN", 64],
    ["RIGHT", 44],
  ])("%s is one step", (move, player) => {
    const field = maze.parse("1 4 21\n@\n\n\n     %");
    expect(maze.apply(field, given({ player: 43 }), move).player).toBe(player);
  });

  test.each([
    ["LEFT", {}, "A wall"],
    ["UP", {}, "A wall"],
    ["RIGHT", { assistants: [1] }, "An assistant"],
    ["CLIMB", {}, "not on a ladder"],
    ["APPEASE", {}, "no skill"],
    ["WAIT", { outcome: "WON" }, "already won"],
  ])("%s is illegal with %j", (move, state, reason) => {
    expect(() => play(given(state), move)).toThrow(IllegalMove);
    expect(() => play(given(state), move)).toThrow(reason);
  });

  test("neither enters a wall nor wraps around an edge", () => {
    const field = maze.parse("1 3 5\n@#\n\n    %");
    for (const [player, move] of [
      [0, "RIGHT"],
      [4, "RIGHT"],
      [5, "LEFT"],
    ]) {
      expect(() => maze.apply(field, given({ player }), move)).toThrow("A wall");
    }
  });

  test("onto a skill takes it, once", () => {
    const taken = play(given({ skillCells: [1, 3] }), "RIGHT");
    expect(viewOf(taken)).toEqual({
      level: 1,
      levels: 2,
      rows: [" * $       ^"],
      skills: 1,
      appeasedTurns: 0,
      message: "You picked up a skill.",
    });
    expect(viewOf(play(taken, "LEFT", "RIGHT"))).toMatchObject({ skills: 1, message: null });
  });

  test("up the ladder keeps the skills but not the calm", () => {
    const onLadder = play(given({ player: 10, skills: 2, appeasedTurns: 5 }), "RIGHT");
    expect(viewOf(onLadder)).toMatchObject({ level: 1, message: "You are on the ladder." });
    expectFreshLevel(play(onLadder, "CLIMB"), 1, 2);
  });
});

describe("assistants", () => {
  test("step at random, and leave the skills that they cross", () => {
    const rows = new Set();
    forSeeds(
      (random) => void rows.add(viewOf(play(given({ random, assistants: [5], skillCells: [4] }), "WAIT")).rows[0]),
    );
    expect(rows).toEqual(new Set(["*   T      ^", "*   $ T    ^"]));
  });

  test("keep off the ladder and each other", () => {
    forSeeds((random) => {
      expect(play(given({ random, assistants: [10, 9] }), "WAIT").assistants).toEqual([10, 8]);
    });
  });

  test.each([
    ["on", 1],
    ["beside", 2],
  ])("catch a player whom they step %s", (_, player) => {
    const caught = play(given({ levelIndex: 1, player, assistants: [0], skills: 4 }), "WAIT");
    expectFreshLevel(caught, 1, 0);
    expect(viewOf(caught).message).toContain("caught");
  });

  test("do not catch across a corner", () => {
    const bend = maze.parse("1 2 12\n  @        %\n#           ");
    expect(maze.apply(bend, given({ player: 14, assistants: [0] }), "WAIT")).toMatchObject({
      player: 14,
      assistants: [1],
    });
  });

  test("are calm for exactly 10 turns", () => {
    const corner = (state, move) => play({ ...state, assistants: [0] }, move);
    let state = corner(given({ player: 2, skills: 2 }), "APPEASE");
    expect(viewOf(state)).toMatchObject({ skills: 1, appeasedTurns: 9 });
    for (let turn = 2; turn <= 10; turn++) state = corner(state, "WAIT");
    expect(viewOf(state)).toMatchObject({ skills: 1, appeasedTurns: 0, message: "The assistants are calm no longer." });
    expectFreshLevel(corner(state, "WAIT"), 0, 0);
  });

  test("can be walked through while calm", () => {
    expect(play(given({ assistants: [1], appeasedTurns: 1 }), "RIGHT").player).toBe(1);
  });
});

describe("the instructor", () => {
  test.each([3, 4])("passes %i skills before any assistant moves", (skills) => {
    const state = play(given({ levelIndex: 1, player: 6, assistants: [5], skills }), "RIGHT");
    expect(maze.isWon(state)).toBe(true);
    expect(viewOf(state).rows).toEqual(["     T *%   "]);
  });

  test("sends 2 skills back to level 1", () => {
    const state = play(given({ levelIndex: 1, player: 6, skills: 2, appeasedTurns: 4 }), "RIGHT");
    expect(maze.isWon(state)).toBe(false);
    expectFreshLevel(state, 0, 0);
  });
});

describe("the built-in maze", () => {
  test("is won by a bot that sees only the view", () => {
    forSeeds((seed) => {
      let state = maze.setup(builtIn, seed, null);
      for (let turn = 0; turn < 400 && !maze.isWon(state); turn++) {
        state = maze.apply(builtIn, state, nextMove(maze.view(builtIn, state)));
      }
      expect(maze.isWon(state)).toBe(true);
    });
  });

  test("replays as it was played, though each state was stored with its keys reordered", () => {
    const stored = (state) => JSON.parse(JSON.stringify(state, Object.keys(state).sort()));
    const attempts = fc.array(
      fc.constantFrom("UP", "LEFT", "DOWN", "RIGHT", "CLIMB", "APPEASE", "WAIT", ...Array(14).fill("bot")),
      { minLength: 150, maxLength: 200 },
    );
    fc.assert(
      fc.property(seeds, attempts, (seed, attempted) => {
        let state = maze.setup(builtIn, seed, null);
        const moves = [];
        for (const attempt of attempted) {
          const move = attempt === "bot" ? nextMove(maze.view(builtIn, state)) : attempt;
          const argument = stored(state);
          Object.values(argument).forEach(Object.freeze);
          try {
            state = maze.apply(builtIn, Object.freeze(argument), move);
            moves.push(move);
          } catch (error) {
            if (!(error instanceof IllegalMove)) throw error;
          }
        }
        expect(replay(builtIn, maze.setup(builtIn, seed, null), moves)).toEqual(state);
      }),
      { seed: 5, numRuns: 25 },
    );
  });

  test("plays its recording; if the rules changed on purpose, raise rulesVersion and record it again", () => {
    const { rulesVersion, seed, stretches } = JSON.parse(readFileSync("test/engines/recordings/maze.json", "utf8"));
    expect(maze.rulesVersion).toBe(rulesVersion);
    let state = maze.setup(builtIn, seed, null);
    for (const { moves, view } of stretches) {
      state = replay(builtIn, state, moves.split(" "));
      expect(maze.view(builtIn, state)).toEqual(view);
    }
    expect(maze.isWon(state)).toBe(true);
  });
});
