import { beforeAll, expect, test } from "vitest";
import { DAY } from "../../src/common/clock.ts";
import { idsOf, lineOf, newsOf, openSeries } from "../support/club.ts";
import * as op from "../support/generated/operations.ts";
import { startHall, useHall } from "../support/hall.ts";

const hall = useHall();
let ada, bob;
beforeAll(async () => ([ada, bob] = await hall.players(2)));

const timeZone = "Europe/London";
const starts = (dates) => dates.map((date) => (date.startsAt ?? date).slice(5, 16));
const thursdays = (count) => openSeries(ada, count, { startsAt: "2027-03-11T19:00:00Z", timeZone });
const monthly = (startsAt, monthlyOn, count, zone = timeZone) => ({
  startsAt,
  timeZone: zone,
  repeat: { unit: "MONTH", monthlyOn, count },
});
const create = ({ repeat, ...input }) => ada.ok(op.CreateSeries, { input: { ...input, capacity: 4 }, repeat });

test.each([
  ["NTH_WEEKDAY", "2027-03-11T19:00", timeZone, ["03-11T19:00", "04-08T18:00", "05-13T18:00", "06-10T18:00"]],
  ["NTH_WEEKDAY", "2027-03-30T18:00", timeZone, ["03-30T18:00", "06-29T18:00", "08-31T18:00", "11-30T19:00"]],
  ["LAST_WEEKDAY", "2027-03-26T19:00", timeZone, ["03-26T19:00", "04-30T18:00", "05-28T18:00", "06-25T18:00"]],
  ["LAST_DAY", "2027-11-30T19:00", timeZone, ["11-30T19:00", "12-31T19:00", "01-31T19:00", "02-29T19:00"]],
  // In Los Angeles this is the evening of 31 March.
  ["LAST_DAY", "2027-04-01T02:00", "America/Los_Angeles", ["04-01T02:00", "05-01T02:00", "06-01T02:00", "07-01T02:00"]],
])(
  "a monthly series on the %s from %s in %s is previewed, created and extended alike",
  async (on, start, zone, expected) => {
    expect(starts(await ada.ok(op.PreviewSeries, monthly(`${start}:00Z`, on, 4, zone)))).toEqual(expected);
    const first = await create(monthly(`${start}:00Z`, on, 2, zone));
    const id = first[0].seriesId;
    const { nextStarts, repeat } = await ada.ok(
      `{ series(id: "${id}") { nextStarts(count: 2) repeat { monthlyOn } } }`,
    );
    expect([repeat.monthlyOn, starts(nextStarts)]).toEqual([on, expected.slice(2)]);
    expect(starts([...first, ...(await ada.ok(op.Extend, { id, count: 2 }))])).toEqual(expected);
  },
);

test("a rule that does not fit its first date or its unit is refused", async () => {
  for (const on of ["LAST_DAY", "LAST_WEEKDAY"])
    expect(await ada.outcome(op.PreviewSeries, monthly("2027-03-11T19:00:00Z", on, 2))).toBe("BAD_USER_INPUT startsAt");
  const repeat = { unit: "WEEK", monthlyOn: "LAST_DAY", count: 2 };
  expect(await ada.outcome(op.PreviewSeries, { startsAt: hall.in(DAY), timeZone, repeat })).toBe(
    "BAD_USER_INPUT monthlyOn",
  );
});

test("rescheduling gives a date that was moved alone the same time as the rest", async () => {
  const { dates } = await thursdays(4);
  await ada.ok(op.UpdateSession, { id: dates[2].id, input: { startsAt: "2027-03-25T20:00:00Z" } });
  const move = { id: dates[1].id, startsAt: "2027-03-18T20:00:00Z" };
  const expected = ["03-18T20:00", "03-25T20:00", "04-01T19:00"];
  expect(starts(await ada.ok(op.PreviewReschedule, move))).toEqual(expected);
  expect(starts(await ada.ok(op.Reschedule, move))).toEqual(expected);
  expect((await ada.ok(op.GetNight, dates[0])).startsAt).toBe(dates[0].startsAt);
});

test("rescheduling from a date that was moved to Friday gives Thursdays", async () => {
  const { dates } = await thursdays(3);
  await ada.ok(op.UpdateSession, { id: dates[0].id, input: { startsAt: "2027-03-12T19:00:00Z" } });
  expect(starts(await ada.ok(op.Reschedule, dates[0]))).toEqual(starts(dates));
});

test("rescheduling keeps ids, seats and comments, and neither it nor extending brings back a deleted date", async () => {
  const { id, dates } = await thursdays(5);
  await bob.ok(op.Join, dates[2]);
  await bob.ok(op.PostComment, dates[2]);
  for (const date of [dates[1], dates[4]]) await ada.ok(op.DeleteSession, date);
  const moved = await ada.ok(op.Reschedule, { id: dates[0].id, startsAt: "2027-03-09T18:00:00Z" });
  expect([idsOf(moved), starts(moved)]).toEqual([
    idsOf([dates[0], dates[2], dates[3]]),
    ["03-09T18:00", "03-23T18:00", "03-30T17:00"],
  ]);
  expect(await lineOf(ada, dates[2])).toEqual([[ada.id, bob.id], []]);
  expect((await ada.ok(op.GetNight, dates[2])).comments.nodes).toHaveLength(1);
  expect(starts(await ada.ok(op.Extend, { id, count: 1 }))).toEqual(["04-13T17:00"]);
});

test("new dates follow a series that was shifted or cut short, and not a date that was moved alone", async () => {
  const { id, dates } = await thursdays(6);
  await ada.ok(op.UpdateSeries, { id: dates[0].id, input: { startsAt: "2027-03-12T20:00:00Z", title: "Fridays" } });
  await ada.ok(op.DeleteSeries, dates[2]);
  await ada.ok(op.UpdateSession, { id: dates[1].id, input: { startsAt: "2027-03-20T12:00:00Z" } });
  const added = await ada.ok(op.Extend, { id, count: 2 });
  expect([starts(added), added[0].title]).toEqual([["03-26T20:00", "04-02T19:00"], "Fridays"]);
  expect(await bob.outcome(op.Extend, { id, count: 1 })).toBe("FORBIDDEN");
  expect(await ada.outcome(op.Extend, { id, count: 105 })).toBe("BAD_USER_INPUT count");
});

test("updateSeries keeps a series on the nth weekday to its rule", async () => {
  const [{ id }] = await create(monthly("2027-04-08T18:00:00Z", "NTH_WEEKDAY", 3));
  const moved = await ada.ok(op.UpdateSeries, { id, input: { startsAt: "2027-04-20T18:00:00Z" } });
  expect(starts(moved)).toEqual(["04-20T18:00", "05-18T18:00", "06-15T18:00"]);
});

test("a series that has run out is extended from today", async () => {
  const club = await startHall();
  const owner = await club.player();
  const { id } = await openSeries(owner, 2);
  club.advance(25 * DAY);
  expect(starts(await owner.ok(op.Extend, { id, count: 1 }))).toEqual(["03-31T12:00"]);
});

test("an action on a series is one notification that says what changed, in the reader's zone", async () => {
  const cy = await hall.player();
  await cy.ok(op.UpdateProfile, { input: { timeZone: "Europe/Berlin" } });
  const { id, dates } = await thursdays(12);
  await cy.ok(op.JoinSeries, { id });
  await ada.ok(op.Reschedule, { id: dates[1].id, startsAt: "2027-03-18T20:00:00Z", input: { location: "Upstairs" } });
  await ada.ok(op.DeleteSeries, dates[10]);
  expect(await newsOf(cy)).toEqual([
    "SESSION_CHANGED There is a change to “Campaign” (Thu 18 Mar, 21:00 CET, and 10 later dates). It has moved from Thu 18 Mar, 20:00 CET. The place is now “Upstairs”.",
    "SESSION_DELETED “Campaign” (Thu 20 May, 21:00 CEST, and 1 later date) is called off.",
  ]);
});

test("a refusal names the date that blocks it", async () => {
  const { dates } = await thursdays(3);
  await bob.ok(op.Join, dates[2]);
  const { errors } = await ada.send(op.UpdateSeries, { id: dates[0].id, input: { capacity: 1 } });
  expect(errors[0].message).toContain("Thu 25 Mar, 19:00 GMT");
  expect(errors[0].extensions).toMatchObject({ field: "capacity", sessionId: dates[2].id });
});

test("rescheduling reaches a date that the first one was moved past, and keeps the time through a skipped hour", async () => {
  const { dates } = await thursdays(3);
  await ada.ok(op.UpdateSession, { id: dates[0].id, input: { startsAt: "2027-03-19T19:00:00Z" } });
  const moved = await ada.ok(op.Reschedule, { id: dates[0].id, startsAt: "2027-03-11T20:00:00Z" });
  expect(starts(moved)).toEqual(["03-11T20:00", "03-18T20:00", "03-25T20:00"]);

  const nights = await openSeries(ada, 3, { startsAt: "2027-03-21T01:30:00Z", timeZone });
  expect(starts(await ada.ok(op.Reschedule, nights.dates[1]))).toEqual(["03-28T01:30", "04-04T00:30"]);
});

test("a series stays private while an earlier date is, and new dates show nothing of a private one", async () => {
  const outsider = await hall.player();
  const { id, dates } = await openSeries(ada, 2, { visibility: "PRIVATE" });
  await ada.ok(op.UpdateSeries, { id: dates[1].id, input: { visibility: "PUBLIC" } });
  expect(await outsider.outcome(op.JoinSeries, { id })).toBe("FORBIDDEN");
  await ada.ok(op.UpdateSeries, { id: dates[0].id, input: { visibility: "PUBLIC" } });
  await ada.ok(op.UpdateSession, { id: dates[0].id, input: { visibility: "PRIVATE", title: "Surprise" } });
  await outsider.ok(op.JoinSeries, { id });
  await ada.ok(op.DeleteSession, dates[1]);
  const [added] = await ada.ok(op.Extend, { id, count: 1 });
  expect(await outsider.ok(op.GetNight, dates[0])).toBeNull();
  expect((await outsider.ok(op.GetSession, added)).title).toBe("Campaign");
});

test("new dates take every field from the series' pattern, which an edit of one date leaves alone", async () => {
  const fields = {
    title: "Old",
    description: "Bring dice",
    location: "Cellar",
    guestsPerPlayer: 2,
    durationMinutes: 90,
  };
  const { id, dates } = await openSeries(ada, 2, { ...fields, gameId: "1", capacity: 7 });
  await ada.ok(op.UpdateSeries, { id: dates[1].id, input: { title: "New", description: null } });
  await ada.ok(op.UpdateSession, { id: dates[1].id, input: { title: "Party", gameId: null, capacity: 20 } });
  expect(
    await ada.ok(`mutation { extendSeries(id: "${id}", count: 1) { ${Object.keys(fields)} capacity game { id } } }`),
  ).toEqual([{ ...fields, title: "New", description: null, capacity: 7, game: { id: "1" } }]);
});

test("a preview names each date that a change touches", async () => {
  const { dates } = await thursdays(3);
  await ada.ok(op.UpdateSession, { id: dates[0].id, input: { startsAt: "2027-03-19T19:00:00Z" } });
  const query = (args) => `{ previewSeriesChange(fromSessionId: ${dates[0].id} ${args}) { session { id } startsAt } }`;
  const preview = async (args) => (await ada.ok(query(args))).map((date) => [date.session.id, ...starts([date])]);
  expect(await preview("")).toEqual([
    [dates[0].id, "03-19T19:00"],
    [dates[2].id, "03-25T19:00"],
  ]);
  expect(await preview('byRule: true, startsAt: "2027-03-12T19:00:00Z"')).toEqual([
    [dates[0].id, "03-12T19:00"],
    [dates[1].id, "03-19T19:00"],
    [dates[2].id, "03-26T19:00"],
  ]);
  expect(await bob.outcome(query(""))).toBe("FORBIDDEN");
});
