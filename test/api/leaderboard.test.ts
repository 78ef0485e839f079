import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();
let admin, a, b, c, d, idle, monday;
const award = (player, points) => admin.ok(op.Award, { playerId: player.id, points });
const row = (place, score, { id }) => ({ place, score, player: { id } });

beforeAll(async () => {
  admin = await hall.admin();
  [a, b, c, d, idle] = await hall.players(5);
  for (const player of [a, d, idle]) await player.ok(op.UpdateProfile, { input: { regionId: "1" } });
  for (const [player, points] of [
    [a, 4],
    [d, 9],
    [c, 10],
  ])
    await award(player, points);
  hall.advance(DAY);
  monday = hall.in(0);
  for (const [player, points] of [
    [b, 10],
    [a, 6],
    [d, -4],
  ])
    await award(player, points);
});

async function pages(filter, first) {
  const found = [];
  for (let after = null, more = true; more;) {
    const { nodes, pageInfo } = await admin.ok(op.Leaderboard, { ...filter, first, after });
    found.push(nodes);
    ({ endCursor: after, hasNextPage: more } = pageInfo);
  }
  return found;
}

test("equal scores share a place across pages, and whoever got there first is listed first", async () => {
  expect(await pages({}, 2)).toEqual([
    [row(1, 10, c), row(1, 10, b)],
    [row(1, 10, a), row(4, 5, d)],
    [row(5, 0, admin), row(5, 0, idle)],
  ]);
});

test.each([
  ["a region", () => [{ regionId: "1" }, [row(1, 10, a), row(2, 5, d), row(3, 0, idle)]]],
  ["since a day", () => [{ since: monday }, [row(1, 10, b), row(2, 6, a), row(3, 0, d)]]],
  ["until a day", () => [{ until: monday }, [row(1, 10, c), row(2, 9, d), row(3, 4, a)]]],
  ["a region until a day", () => [{ regionId: "1", until: monday }, [row(1, 9, d), row(2, 4, a)]]],
  ["an unknown region", () => [{ regionId: "x" }, []]],
])("the board of %s", async (_name, example) => {
  const [filter, nodes] = example();
  expect(await admin.ok(op.Leaderboard, filter)).toMatchObject({ nodes, totalCount: nodes.length });
});

test("pages of any size and the rows around any player all agree", async () => {
  for (const filter of [{}, { regionId: "1" }, { since: monday }]) {
    const [whole] = await pages(filter, 100);
    for (const first of [1, 3, 4]) expect((await pages(filter, first)).flat()).toEqual(whole);
    for (const { id: playerId } of [admin, a, b, c, d, idle]) {
      const at = whole.findIndex(({ player }) => player.id === playerId);
      for (const each of [0, 2]) {
        expect(await admin.ok(op.Around, { ...filter, playerId, each })).toEqual(
          at < 0 ? [] : whole.slice(Math.max(0, at - each), at + each + 1),
        );
      }
    }
  }
});

test("bad arguments are named", async () => {
  expect(await admin.outcome(op.Around, { playerId: a.id, each: 51 })).toBe("BAD_USER_INPUT each");
  expect(await admin.outcome(op.Leaderboard, { after: "x" })).toBe("BAD_USER_INPUT after");
  for (const points of [0, 1_000_001])
    expect(await admin.outcome(op.Award, { playerId: a.id, points })).toBe("BAD_USER_INPUT points");
});

test("deductions at once never take a score below 0", async () => {
  await Promise.all([1, 2, 3, 4].map(() => award(d, -3)));
  expect((await admin.ok(op.GetProgress, { id: d.id })).score).toBe(0);
});

test("a deleted player leaves every board", async () => {
  await b.ok(op.DeleteAccount, { password: PASSWORD });
  expect((await admin.ok(op.Leaderboard, { first: 2 })).nodes).toEqual([row(1, 10, c), row(1, 10, a)]);
  expect((await admin.ok(op.Leaderboard, { since: monday, first: 1 })).nodes).toEqual([row(1, 6, a)]);
});
