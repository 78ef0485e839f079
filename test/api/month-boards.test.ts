import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/clock.ts";
import * as op from "../support/generated/operations.ts";
import { PASSWORD, useHall } from "../support/hall.ts";

const hall = useHall();

const MONTH_STARTS = ["2027-01-01", "2027-02-01", "2027-03-01"].map(Date.parse);
const hoursAround = (instant) => fc.integer({ min: -30, max: 30 }).map((hours) => instant + hours * HOUR);
const anyTurnOfMonth = fc.constantFrom(...MONTH_STARTS).chain(hoursAround);

function boardOf(entries, since, until) {
  const sums = new Map();
  for (const { id, playerId, points, createdAt } of entries) {
    if (points !== 0 && createdAt >= since && createdAt < (until ?? Infinity))
      sums.set(playerId, { playerId, sum: (sums.get(playerId)?.sum ?? 0) + points, reachedBy: id });
  }
  const rows = [...sums.values()].map((row) => ({ ...row, score: Math.max(row.sum, 0) }));
  return rows
    .sort((one, other) => other.score - one.score || one.reachedBy - other.reachedBy)
    .map(({ playerId, score }) => ({
      place: 1 + rows.filter((row) => row.score > score).length,
      score,
      player: { id: String(playerId) },
    }));
}

test("the board of a month in any time zone equals the ledger's sums", async () => {
  hall.time.now = new Date("2027-03-01T12:00:00Z");
  const [admin, players] = [await hall.admin(), await hall.players(12)];
  const award = fc.record({
    player: fc.constantFrom(...players),
    points: fc.constantFrom(-3, 1, 2, 5),
    at: fc.oneof(anyTurnOfMonth, fc.constantFrom(10 * DAY + MONTH_STARTS[0], 10 * DAY + MONTH_STARTS[1])),
  });
  for (const { player, points, at } of fc.sample(award, { seed: 9, numRuns: 60 })) {
    hall.time.now = new Date(at);
    await admin.ok(op.Award, { playerId: player.id, points });
  }
  hall.time.now = new Date("2027-03-02T18:00:00Z");
  await players.pop().ok(op.DeleteAccount, { password: PASSWORD });
  const entries = await hall.db.scoreEntry.findMany({ orderBy: { id: "asc" } });

  const span = fc.oneof(
    fc.tuple(hoursAround(MONTH_STARTS[0]), hoursAround(MONTH_STARTS[1])),
    fc.tuple(hoursAround(MONTH_STARTS[1]), hoursAround(MONTH_STARTS[2])),
    fc.tuple(anyTurnOfMonth, fc.option(anyTurnOfMonth, { freq: 2 })),
  );
  const statements = await hall.statements(async () => {
    for (const [since, until] of fc.sample(span, { seed: 9, numRuns: 50 })) {
      const board = boardOf(entries, since, until);
      const filter = { since: new Date(since).toISOString(), until: until && new Date(until).toISOString() };
      const head = await admin.ok(op.Leaderboard, { ...filter, first: 3 });
      const rest = await admin.ok(op.Leaderboard, { ...filter, after: head.pageInfo.endCursor });
      expect([head.totalCount, ...head.nodes, ...rest.nodes]).toEqual([board.length, ...board]);
      const around = await admin.ok(op.Around, { ...filter, playerId: board[4]?.player.id ?? admin.id, each: 1 });
      expect(around).toEqual(board[4] ? board.slice(3, 6) : []);
    }
  });
  const boards = statements.filter(({ text }) => text.includes("board AS"));
  expect(new Set(boards.map(({ text }) => text.includes("monthly_scores")))).toEqual(new Set([true, false]));
});

test.each(["0001-01-01", "9999-12-01"])("the month of %s is empty", async (day) => {
  const until = `${day.slice(0, 8)}31T23:59:59Z`;
  const { nodes } = await (await hall.player()).ok(op.Leaderboard, { since: `${day}T00:00:00Z`, until });
  expect(nodes).toEqual([]);
});
