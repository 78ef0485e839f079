import fc from "fast-check";
import { expect, test } from "vitest";
import { ballWar } from "../../src/engines/ballwar/ballwar.ts";
import { BEHAVIORS } from "../../src/engines/ballwar/behaviors.ts";
import { findContacts } from "../../src/engines/ballwar/grid.ts";
import { bounce } from "../../src/engines/ballwar/physics.ts";
import { MAX_BALLS, MAX_RADIUS, MAX_SPEED, MIN_RADIUS } from "../../src/engines/ballwar/settings.ts";

const check = (numRuns, arbitrary, holds) => fc.assert(fc.property(arbitrary, holds), { seed: 6, numRuns });
// fc.double favours the tiniest numbers, so it supplies the edge cases and whole steps supply the spread.
const between = (min, max) =>
  fc.oneof(
    { weight: 1, arbitrary: fc.double({ min, max, noNaN: true }) },
    { weight: 4, arbitrary: fc.nat(9973).map((step) => min + ((max - min) * step) / 9973) },
  );
const radii = fc.oneof(between(MIN_RADIUS, 15), between(MIN_RADIUS, 40), between(MIN_RADIUS, MAX_RADIUS));

const behaviors = fc.array(fc.constantFrom(...Object.keys(BEHAVIORS)), { minLength: 1, maxLength: 5 });
const recipes = fc.record({
  behaviors,
  paint: fc.constant("BALL"),
  count: fc.integer({ min: 1, max: 12 }),
  radius: fc.option(radii),
  speed: fc.option(between(0, MAX_SPEED)),
});
const playerId = fc.integer({ min: 1, max: 4 });
const inputs = fc.oneof(
  { weight: 6, arbitrary: fc.record({ kind: fc.constant("steer"), playerId, x: between(-1, 1), y: between(-1, 1) }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("add"), recipe: recipes }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("switch"), behaviors }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("leave"), playerId }) },
);
const TICKS = 200;
const rounds = fc.record({
  seed: fc.tuple(...Array(4).fill(fc.nat(2 ** 32 - 1))),
  settings: fc.record({
    playerIds: fc.subarray([1, 2, 3], { minLength: 1 }),
    seconds: fc.constant(90),
    ballsPerPlayer: fc.integer({ min: 1, max: 3 }),
    recipes: fc.option(fc.array(recipes, { maxLength: 5 })),
  }),
  log: fc.array(fc.tuple(fc.nat(TICKS - 1), inputs), { minLength: 5, maxLength: 20 }),
});

function play({ seed, settings, log }, afterTick = (arena) => arena) {
  let arena = ballWar.setup(seed, settings);
  while (arena.tick < TICKS) {
    const due = log.filter(([tick]) => tick === arena.tick).map(([, input]) => input);
    ballWar.step(arena, due);
    arena = afterTick(arena);
  }
  return arena;
}

test("a bounce conserves momentum and energy, and leaves the balls clear and parting", () => {
  const speed = between(-MAX_SPEED, MAX_SPEED);
  const place = fc.oneof(fc.constant(500), between(499, 501));
  const body = fc.record({ x: place, y: place, vx: speed, vy: speed, radius: radii });
  const totals = (pair) =>
    [({ vx }) => vx, ({ vy }) => vy, ({ vx, vy }) => (vx ** 2 + vy ** 2) / 2].map((measure) =>
      pair.reduce((sum, ball) => sum + ball.radius ** 2 * measure(ball), 0),
    );
  check(500, fc.tuple(body, body), ([a, b]) => {
    const before = totals([a, b]);
    bounce(a, b);
    expect(totals([a, b])).toEqual(before.map((total) => expect.closeTo(total, 3)));
    expect(Math.hypot(b.x - a.x, b.y - a.y)).toBeCloseTo(a.radius + b.radius, 6);
    expect((b.vx - a.vx) * (b.x - a.x) + (b.vy - a.vy) * (b.y - a.y)).toBeGreaterThan(-1e-6);
  });
});

test("the grid finds the same contacts as trying all pairs, even past the walls", () => {
  const circle = fc.record({ x: between(-50, 1650), y: between(-50, 1050), radius: radii });
  check(100, fc.array(circle, { maxLength: 120, size: "max" }), (circles) => {
    const expected = circles.flatMap((a, i) =>
      circles.flatMap((b, j) => (i < j && Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius ? `${i} ${j}` : [])),
    );
    const found = findContacts(circles, { width: 1600, height: 1000 });
    expect(found.map(([a, b]) => `${circles.indexOf(a)} ${circles.indexOf(b)}`).sort()).toEqual(expected.sort());
  });
});

test("no ball leaves the arena, and no value becomes NaN", () => {
  check(30, rounds, (round) => {
    play(round, (arena) => {
      const isInside = ({ x, y, radius }) =>
        x >= radius && x <= arena.width - radius && y >= radius && y <= arena.height - radius;
      const isFinite = (holder) => Object.values(holder).every((v) => typeof v !== "number" || Number.isFinite(v));
      expect(arena.balls.find((ball) => !isInside(ball))).toBeUndefined();
      expect([...arena.balls, ...arena.players].find((holder) => !isFinite(holder))).toBeUndefined();
      expect(arena.balls.length).toBeLessThanOrEqual(MAX_BALLS);
      return arena;
    });
  });
});

test("replay equals play, also when resumed from stored JSON", () => {
  const reverseKeys = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const stored = (value) => JSON.parse(JSON.stringify(value), reverseKeys);
  check(20, fc.tuple(rounds, fc.integer({ min: 1, max: TICKS - 1 })), ([round, pause]) => {
    const played = play(round);
    const replayed = play(stored(round), (arena) => (arena.tick === pause ? stored(arena) : arena));
    expect(stored(replayed)).toEqual(stored(played));
    expect(ballWar.view(replayed)).toEqual(ballWar.view(played));
  });
});
