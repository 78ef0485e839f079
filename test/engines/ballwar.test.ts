import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ballWar } from "../../src/engines/ballwar/ballwar.ts";
import { lengthOf } from "../../src/engines/ballwar/body.ts";
import { DEFAULT_BALL_COUNT, MAX_BALLS, TICKS_PER_SECOND } from "../../src/engines/ballwar/settings.ts";
import { steer } from "../support/ballwar-bot.ts";

const DEFAULTS = { playerIds: [], seconds: 90, ballsPerPlayer: 1, recipes: null };
const recipe = (fields) => ({ behaviors: ["STRAIGHT"], paint: "BALL", count: 1, radius: 10, speed: 0, ...fields });

/** The players' balls and then the others, each at rest at (500, 500) unless it says otherwise. */
function staged(balls, settings = {}) {
  const others = balls.slice((settings.playerIds?.length ?? 0) * (settings.ballsPerPlayer ?? 1));
  const arena = ballWar.setup([1, 2, 3, 4], { ...DEFAULTS, recipes: others.map(recipe), ...settings });
  arena.balls.forEach((ball, index) => Object.assign(ball, { x: 500, y: 500 }, balls[index]));
  return arena;
}
const unprotected = (arena) => Object.assign(arena, { tick: 3 * TICKS_PER_SECOND });

function run(arena, ticks, ...inputs) {
  for (let tick = 0; tick < ticks; tick++) ballWar.step(arena, tick === 0 ? inputs : []);
  return arena.balls;
}
const after = (ticks, ...balls) => run(staged(balls), ticks);
const speedOf = ({ vx, vy }) => lengthOf(vx, vy);
const near = (value) => expect.closeTo(value, 2);

describe("a behaviour", () => {
  test("STRAIGHT keeps its course, through other balls", () => {
    expect(after(30, { vx: 60 }, { x: 530 })).toMatchObject([{ x: near(560), y: 500, vx: 60 }, { x: 530 }]);
  });

  test("CURVE turns a radian a second at a steady speed", () => {
    const [ball] = after(30, { behaviors: ["CURVE"], vx: 60 });
    expect([Math.atan2(ball.vy, ball.vx), speedOf(ball)]).toEqual([near(1), near(60)]);
  });

  test("WANDER sends equal balls different ways, and stirs one at rest", () => {
    const [a, b, resting] = after(30, ...[60, 60, 0].map((vx) => ({ behaviors: ["WANDER"], vx })));
    expect(a.vy).not.toBe(b.vy);
    expect(speedOf(a)).toBeCloseTo(60);
    expect(speedOf(resting)).toBeGreaterThan(10);
  });

  test("BREATHE swells and comes back to its size", () => {
    expect([45, 90].map((ticks) => after(ticks, { behaviors: ["BREATHE"] })[0].radius)).toEqual([near(14), near(10)]);
  });

  test("COLOR goes round the wheel in four seconds", () => {
    const arena = staged([{ behaviors: ["COLOR"], hue: 0 }]);
    const colors = [0, 40, 40, 40].map((ticks) => run(arena, ticks) && ballWar.view(arena).balls[0].color);
    expect(colors).toEqual(["#c87070", "#70c870", "#7070c8", "#c87070"]);
  });

  test("FRICTION slows", () => {
    expect(after(30, { behaviors: ["FRICTION"], vx: 100 })[0].vx).toBeCloseTo(60, 0);
  });

  test.each([["COLLIDE"], ["STRAIGHT"]])("COLLIDE hands its speed to an equal %s ball", (other) => {
    const balls = after(10, { behaviors: ["COLLIDE"], vx: 60 }, { behaviors: [other], x: 525 });
    expect(balls).toMatchObject([{ vx: 0 }, { vx: 60 }]);
  });

  test("COLLIDE separates equal centres, and does not turn back balls that are parting", () => {
    expect(after(1, { behaviors: ["COLLIDE"] }, {})).toMatchObject([{ x: 490 }, { x: 510 }]);
    expect(after(1, { behaviors: ["COLLIDE"], vx: -30 }, { x: 505 })).toMatchObject([{ vx: -30 }, { vx: 0 }]);
  });

  test("EAT gains the area and worth of a clearly smaller ball, which does not knock it", () => {
    const balls = after(1, { behaviors: ["COLLIDE"], radius: 30 }, { behaviors: ["EAT"], radius: 40 });
    expect(balls).toMatchObject([{ x: 500, radius: 50, worth: 90 + 160 }]);
  });

  test("EAT spares a near equal, and one meal feeds one eater", () => {
    expect(after(1, { behaviors: ["EAT"], radius: 11.9 }, {})).toHaveLength(2);
    const eater = (x) => ({ behaviors: ["EAT", "EAT"], radius: 40, x });
    const radii = after(1, eater(440), eater(560), { radius: 30 }).map(({ radius }) => radius);
    expect(radii.sort()).toEqual([40, 50]);
  });

  test("KILL removes a ball of any size, and two killers remove each other", () => {
    expect(after(1, { behaviors: ["KILL"] }, { radius: 100 })).toMatchObject([{ radius: 10 }]);
    expect(after(1, { behaviors: ["KILL"] }, { behaviors: ["KILL"] })).toEqual([]);
  });

  test("SPAWN copies itself on contact, once in a cool-down", () => {
    const spawner = { behaviors: ["SPAWN"], paint: "FISH" };
    expect(after(100, spawner)).toHaveLength(1);
    expect(after(170, spawner, {})).toMatchObject([spawner, {}, { ...spawner, key: 3, radius: 10 }]);
  });

  test("SPAWN stops at the ball limit", () => {
    const recipes = [recipe({ behaviors: ["SPAWN"], count: 280, radius: 20 })];
    expect(run(staged([], { recipes }), 95)).toHaveLength(MAX_BALLS);
  });

  test("SWITCHER does what was last switched to, alone and on contact", () => {
    const arena = staged([{ behaviors: ["SWITCHER"], vx: 30 }, {}]);
    expect(run(arena, 1, { kind: "switch", behaviors: ["SWITCHER"] })).toMatchObject([{ vx: 30 }, {}]);
    expect(run(arena, 1, { kind: "switch", behaviors: ["FRICTION", "KILL"] })).toMatchObject([{ vx: near(29.5) }]);
  });

  test("acts in the order of its list", () => {
    const radiusAfter = (...behaviors) => after(1, { behaviors, radius: 40 }, { radius: 30 })[0].radius;
    expect([radiusAfter("EAT", "KILL"), radiusAfter("KILL", "EAT")]).toEqual([50, 40]);
  });
});

test("walls reflect", () => {
  expect(after(1, { x: 11, y: 989, vx: -60, vy: 90 })).toMatchObject([{ x: 10, y: 990, vx: 60, vy: -90 }]);
});

test("steering moves all of a player's balls until changed, no faster on a diagonal and slower when large", () => {
  const arena = staged([{}, { y: 100 }, { x: 900, radius: 72 }, { x: 100 }], { playerIds: [1, 2], ballsPerPlayer: 2 });
  const inputs = [1, 99].map((playerId) => ({ kind: "steer", playerId, x: 1, y: 1 }));
  expect(run(arena, 1, ...inputs)[0].x).toBeGreaterThan(500);
  expect(run(arena, 90).map(speedOf)).toEqual([near(150), 0, near(75), 0]);
});

test("added balls stop at the limit, and an earlier view does not change", () => {
  const arena = ballWar.setup([1, 2, 3, 4], DEFAULTS);
  const view = ballWar.view(arena);
  const before = structuredClone(view);
  expect(view.balls).toHaveLength(DEFAULT_BALL_COUNT);
  expect(run(arena, 1, { kind: "add", recipe: recipe({ count: MAX_BALLS, radius: 2 }) }).length).toBeGreaterThan(290);
  expect(arena.nextKey - 1).toBe(MAX_BALLS);
  expect(view).toEqual(before);
});

describe("a round", () => {
  const winnersAfter = (arena, ticks, ...inputs) => run(arena, ticks, ...inputs) && ballWar.winners(arena);

  test("goes to the last player left, though no one is eaten for three seconds", () => {
    const duel = () => staged([{ radius: 30 }, {}], { playerIds: [1, 2] });
    expect(winnersAfter(Object.assign(duel(), { tick: 89 }), 1)).toBeNull();
    const arena = unprotected(duel());
    expect(winnersAfter(arena, 1)).toEqual([1]);
    expect(ballWar.view(arena).scores).toEqual([
      { playerId: 1, score: 32, isOut: false },
      { playerId: 2, score: 0, isOut: true },
    ]);
  });

  test("never has a player's balls eat each other", () => {
    expect(run(unprotected(staged([{ radius: 30 }, {}], { playerIds: [1], ballsPerPlayer: 2 })), 1)).toHaveLength(2);
  });

  test("goes to whoever stays, and to no one if the last players go together", () => {
    const winnersWithout = (...ids) =>
      winnersAfter(staged([], { playerIds: [1, 2] }), 1, ...ids.map((playerId) => ({ kind: "leave", playerId })));
    expect([winnersWithout(99), winnersWithout(1), winnersWithout(1, 2)]).toEqual([null, [2], []]);
  });

  test("goes to the highest scores still in when time runs out", () => {
    const arena = staged([], { playerIds: [1, 2, 3, 4], seconds: 5 });
    [9, 5, 5, 4].forEach((score, seat) => (arena.players[seat].score = score));
    expect(winnersAfter(arena, 149, { kind: "leave", playerId: 1 })).toBeNull();
    expect(winnersAfter(arena, 1)).toEqual([2, 3]);
  });

  test("played alone is won at the target, and lost to the clock or a killer", () => {
    const alone = (other) => staged([{}, other], { playerIds: [1], seconds: 5 });
    expect(winnersAfter(alone({}), 1)).toEqual([1]);
    expect([149, 150].map((ticks) => winnersAfter(alone({ x: 900 }), ticks))).toEqual([null, []]);
    expect(winnersAfter(unprotected(alone({ behaviors: ["KILL"], radius: 30 })), 1)).toEqual([]);
  });
});

test.each([
  ["an idle player loses alone", [1], [], []],
  ["an idle player loses to an active one", [1, 2], [2], [2]],
  ["an active player wins alone", [1], [1], [1]],
])("by default %s", (_, playerIds, active, winners) => {
  for (let seed = 1; seed <= 5; seed++) {
    const arena = ballWar.setup([seed * 0x1234567, 0x9e3779b9, 0x243f6a88, seed], { ...DEFAULTS, playerIds });
    while (!ballWar.winners(arena)) {
      const view = ballWar.view(arena);
      run(arena, 5, ...active.map((playerId) => ({ kind: "steer", playerId, ...steer(view, playerId) })));
    }
    expect(ballWar.winners(arena)).toEqual(winners);
  }
});

test("a recorded round ends as it always has, or else the rules need a new version", () => {
  const recording = JSON.parse(readFileSync("test/engines/recordings/ballwar.json", "utf8"));
  const arena = ballWar.setup(recording.seed, recording.settings);
  while (!ballWar.winners(arena)) ballWar.step(arena, recording.inputsByTick[arena.tick] ?? []);
  const digest = createHash("sha256").update(JSON.stringify(arena)).digest("hex");
  const { rulesVersion } = ballWar;
  expect({ rulesVersion, tick: arena.tick, winners: ballWar.winners(arena), digest }).toEqual(recording.result);
});
