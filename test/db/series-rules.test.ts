import { beforeAll, expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { publicIdOf, useUpgradedHall } from "../support/old-tables.ts";

// Each case has the starts of a series as 0.1.0 stored it, in London. Then come its rule, and the next start.
const CASES = [
  ["weekly across a clock change", ["03-18T19", "03-25T19", "04-01T18"], "WEEK 1", "04-08T18"],
  ["weekly with a date deleted", ["05-06T18", "05-13T18", "05-27T18"], "WEEK 1", "06-03T18"],
  ["weekly with a date moved", ["05-06T18", "05-14T18", "05-20T18", "05-27T18"], "WEEK 1", "06-03T18"],
  ["weekly with its last date moved", ["05-06T18", "05-13T18", "05-20T18", "05-28T12"], "WEEK 1", "06-03T18"],
  ["weekly with its last time changed", ["05-06T18", "05-13T18", "05-20T20"], "WEEK 1", "05-27T18"],
  [
    "fortnightly with a date moved by a week",
    ["05-06T18", "05-20T18", "06-03T18", "06-10T18", "07-01T18"],
    "WEEK 2",
    "07-15T18",
  ],
  ["daily at 01:30, which its last night skips", ["03-26T01:30", "03-27T01:30", "03-28T01:30"], "DAY 1", "03-29T00"],
  ["daily at 01:30 across that night", ["03-27T01:30", "03-28T01:30", "03-29T00:30"], "DAY 1", "03-30T00"],
  ["weekly at 01:30 up to that night", ["03-21T01:30", "03-28T01:30"], "WEEK 1", "04-04T00"],
  ["every third day", ["05-06T18", "05-09T18"], "DAY 3", "05-12T18"],
  ["monthly", ["07-15T18", "08-15T18", "09-15T18"], "MONTH 1", "10-15T18"],
  ["monthly on the 31st", ["03-31T18", "05-31T18", "07-31T18"], "MONTH 1", "08-31T18"],
  ["quarterly", ["03-10T19", "06-10T18", "09-10T18"], "MONTH 3", "12-10T19"],
  ["scattered", ["05-06T18", "05-09T18", "05-26T18", "06-27T18"], null, undefined],
  ["of one date", ["05-06T18"], null, undefined],
];

const hall = useUpgradedHall({
  async "0008"(client) {
    await client.query(
      `INSERT INTO games (identity, name, "nameSearch", "genreIds", "createdAt") VALUES ('go', 'Go', 'go', '{}', now())`,
    );
    for (const [index, [, starts]] of CASES.entries()) {
      await client.query(
        `INSERT INTO sessions ("gameId", "seriesId", "startsAt", "endsAt", date, "timeZone", capacity, "createdAt")
         SELECT 1, $1, start, start + interval '3 hours', start::date, 'Europe/London', 4, now() FROM unnest($2::timestamptz[]) start`,
        [publicIdOf(index), starts.map((start) => `2027-${start.padEnd(11, ":00")}Z`)],
      );
    }
  },
});
let admin;
beforeAll(async () => (admin = await hall.admin()));

test.each(CASES.map((row, index) => [...row, publicIdOf(index)]))(
  "an earlier series, %s, gets the rule that it shows",
  async (_name, _starts, rule, next, id) => {
    const { repeat, nextStarts } = await admin.ok(
      `{ series(id: "${id}") { repeat { unit every } nextStarts(count: 1) } }`,
    );
    expect([repeat && `${repeat.unit} ${repeat.every}`, nextStarts[0]?.slice(5, 13)]).toEqual([rule, next]);
    expect(await admin.outcome(op.Extend, { id, count: 1 })).toBe(rule ? "OK" : "CONFLICT");
  },
);

test("an earlier series' deleted date stays a gap", async () => {
  const [{ id }] = (await admin.ok(op.GetSeries, { id: publicIdOf(1) })).sessions.nodes;
  const starts = await admin.ok(op.PreviewReschedule, { id, startsAt: "2027-05-07T18:00:00Z" });
  expect(starts.slice(0, 3).map((start) => start.slice(5, 10))).toEqual(["05-07", "05-14", "05-28"]);
});
