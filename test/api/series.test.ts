import { beforeAll, expect, test } from "vitest";
import { HOUR } from "../../src/common/clock.ts";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { game, useHall } from "../support/hall.ts";

const hall = useHall();
let ada, bob, gameId;
beforeAll(async () => {
  [ada, bob] = await hall.players(2);
  gameId = (await ada.ok(op.CreateGame, game())).id;
});

const plan = (startsAt, repeat) => ({ input: { gameId, capacity: 4, startsAt, timeZone: "Europe/London" }, repeat });
const weekly = (count) => ada.ok(op.CreateSeries, plan("2027-03-14T19:00:00Z", { unit: "WEEK", count }));
const starts = (sessions) => sessions.map(({ startsAt }) => startsAt.slice(5, 16));

test.each([
  ["keeps its wall-clock time", "2027-03-21T19:00:00Z", { unit: "WEEK" }, ["03-21T19:00", "03-28T18:00"]],
  ["keeps its length across a change", "2027-03-20T23:30:00Z", { unit: "WEEK" }, ["03-20T23:30", "03-27T23:30"]],
  [
    "skips months without a 31st",
    "2027-03-31T11:00:00Z",
    { unit: "MONTH" },
    ["03-31T11:00", "05-31T11:00", "07-31T11:00", "08-31T11:00", "10-31T12:00"],
  ],
  [
    "moves a skipped time forward, once",
    "2027-03-27T01:30:00Z",
    { unit: "DAY" },
    ["03-27T01:30", "03-28T01:30", "03-29T00:30"],
  ],
  [
    "takes the first of a repeated time",
    "2027-10-30T00:30:00Z",
    { unit: "DAY" },
    ["10-30T00:30", "10-31T00:30", "11-01T01:30"],
  ],
  ["repeats fortnightly", "2027-04-01T18:00:00Z", { unit: "WEEK", every: 2 }, ["04-01T18:00", "04-15T18:00"]],
])("a series %s", async (_name, startsAt, repeat, expected) => {
  const sessions = await ada.ok(op.CreateSeries, plan(startsAt, { ...repeat, count: expected.length }));
  expect(starts(sessions)).toEqual(expected);
  for (const session of sessions) expect(Date.parse(session.endsAt) - Date.parse(session.startsAt)).toBe(3 * HOUR);
});

test("a series has up to 104 sessions, and a bad one leaves none", async () => {
  const [{ seriesId }] = await weekly(104);
  expect((await bob.ok(op.Sessions, { filter: { seriesId } })).totalCount).toBe(104);
  const before = await hall.db.session.count();
  for (const [field, repeat] of [
    ["count", { count: 105 }],
    ["count", { count: 0 }],
    ["every", { count: 2, every: 0 }],
    ["count", { count: 9, every: 365 }],
  ]) {
    expect(await ada.outcome(op.CreateSeries, plan("2027-04-01T18:00:00Z", { unit: "MONTH", ...repeat }))).toBe(
      `BAD_USER_INPUT ${field}`,
    );
  }
  expect(await hall.db.session.count()).toBe(before);
});

test("changing one occurrence leaves the others alone", async () => {
  const [first, second] = await weekly(3);
  await ada.ok(op.UpdateSession, { id: second.id, input: { title: "Special" } });
  expect(pluck(await ada.ok(op.Sessions, { filter: { seriesId: first.seriesId } }), "title")).toEqual([
    null,
    "Special",
    null,
  ]);
});

test("updating a series moves this one and the later ones as far on the wall clock", async () => {
  const [first, second] = await weekly(4);
  // A week and an hour later, which carries the second occurrence over the clock change.
  const moved = await ada.ok(op.UpdateSeries, {
    id: second.id,
    input: { startsAt: "2027-03-28T20:00:00+01:00", title: "Later" },
  });
  expect(starts(moved)).toEqual(["03-28T19:00", "04-04T19:00", "04-11T19:00"]);
  expect(await ada.ok(op.GetSession, first)).toMatchObject({ startsAt: first.startsAt, title: null });
  const rezoned = await ada.ok(op.UpdateSeries, { id: first.id, input: { timeZone: "Asia/Tokyo" } });
  expect(starts(rezoned)).toEqual(["03-14T19:00", "03-28T20:00", "04-04T20:00", "04-11T20:00"]);
});

test("an update is all or nothing, and passes over an occurrence that was handed on", async () => {
  const [first, second, third] = await weekly(3);
  await bob.ok(op.Join, second);
  expect(await ada.outcome(op.UpdateSeries, { id: first.id, input: { capacity: 1 } })).toBe("BAD_USER_INPUT capacity");
  expect((await ada.ok(op.GetSession, first)).capacity).toBe(4);
  expect(await bob.outcome(op.DeleteSeries, first)).toBe("FORBIDDEN");
  await ada.ok(op.Transfer, { id: second.id, playerId: bob.id });
  expect(await ada.ok(op.DeleteSeries, first)).toEqual([first.id, third.id]);
});

test("resending a series' zone moves no occurrence, and an admin reaches one that was handed on", async () => {
  const admin = await hall.admin();
  const sessions = await weekly(3);
  const [first, second, third] = sessions;
  await ada.ok(op.UpdateSession, { id: second.id, input: { timeZone: "Asia/Tokyo" } });
  const updated = await ada.ok(op.UpdateSeries, { id: first.id, input: { timeZone: "Europe/London" } });
  expect(starts(updated)).toEqual(starts(sessions));
  await bob.ok(op.Join, second);
  await ada.ok(op.Transfer, { id: second.id, playerId: bob.id });
  expect(await admin.ok(op.UpdateSeries, { id: first.id, input: { title: "All" } })).toHaveLength(3);
  expect((await bob.ok(op.GetSession, second)).title).toBe("All");
  expect(await admin.ok(op.DeleteSeries, first)).toEqual([first.id, second.id, third.id]);
});

test.each([
  ["2027-05-01T18:00", ["2027-04-01T18:00"], ["04-01T18:00", "05-01T18:00", "06-01T18:00", "07-01T18:00"]],
  ["2027-05-01T18:00", ["2027-04-30T19:00"], ["04-30T19:00", "05-30T19:00", "06-30T19:00", "07-30T19:00"]],
  ["2027-05-31T18:00", ["2027-06-01T18:00"], ["06-01T18:00", "08-01T18:00", "09-01T18:00", "11-01T19:00"]],
  ["2027-05-15T18:00", ["2027-05-31T18:00"], ["05-31T18:00", "06-30T18:00", "07-31T18:00", "08-31T18:00"]],
  [
    "2027-05-15T18:00",
    ["2027-05-31T18:00", "2027-05-10T18:00"],
    ["05-10T18:00", "06-10T18:00", "07-10T18:00", "08-10T18:00"],
  ],
])("a monthly series from %s, moved to %s, keeps one day of the month", async (start, moves, expected) => {
  let sessions = await ada.ok(op.CreateSeries, plan(`${start}:00Z`, { unit: "MONTH", count: 4 }));
  for (const to of moves)
    sessions = await ada.ok(op.UpdateSeries, { id: sessions[0].id, input: { startsAt: `${to}:00Z` } });
  expect(starts(sessions)).toEqual(expected);
});

test("a series of four weeks moves by days, even where its dates share a day of the month", async () => {
  const [{ id }] = await ada.ok(op.CreateSeries, plan("2029-02-01T19:00:00Z", { unit: "WEEK", every: 4, count: 2 }));
  const moved = await ada.ok(op.UpdateSeries, { id, input: { startsAt: "2029-01-25T19:00:00Z" } });
  expect(starts(moved)).toEqual(["01-25T19:00", "02-22T19:00"]);
});
