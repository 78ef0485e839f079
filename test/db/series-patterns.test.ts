import { beforeAll, expect, test } from "vitest";
import { pluck } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { publicIdOf, useUpgradedHall } from "../support/old-tables.ts";

// Each case has a weekly series as 0.1.0 stored it, with "p" for a public date, "s" for a secret one and "x" for a secret
// one of another owner. Then come what 0.2.0 did to it, the visibility and place of a new date, and the dates that its code shows.
const REGULAR = `INSERT INTO series_members ("seriesId", "playerId", status) SELECT id, 2, 'REGULAR' FROM series WHERE "publicId" = $1`;
const NEW_CODE = `UPDATE series SET "inviteCode" = 'chosen' WHERE "publicId" = $1`;
const OWN_SLOTS = `UPDATE series SET "anchorSlot" = 0 WHERE "publicId" = $1`;
const CASES = [
  ["private but for its last date", "ssp", null, "PRIVATE s1", ["s0", "s1", "p2"]],
  ["public but for its last date", "pps", null, "PUBLIC p1", ["p0", "p1"]],
  ["half private", "sp", null, "PRIVATE s0", ["s0", "p1"]],
  ["private from some date on", "pppss", null, "PRIVATE s4", ["p0", "p1", "p2", "s3", "s4"]],
  ["private, with a date handed on", "ssx", null, "PRIVATE s1", ["s0", "s1"]],
  ["joined by a stranger while it was taken for public", "ssp", REGULAR, "PRIVATE p2", ["p2"]],
  ["used as a private one", "pps", NEW_CODE, "PRIVATE s2", ["p0", "p1", "s2"]],
  ["public and made by 0.2.0", "ssp", OWN_SLOTS, "PUBLIC p2", ["p2"]],
];

const hall = useUpgradedHall({
  async "0008"(client) {
    await client.query(`
      INSERT INTO games (identity, name, "nameSearch", "genreIds", "createdAt") VALUES ('go', 'Go', 'go', '{}', now());
      INSERT INTO players (name, "nameSearch", username, "usernameKey", "usernameSearch", email, "emailKey", "showsEmail", role, "timeZone", "createdAt")
      SELECT n, n, n, n, n, n, n, false, 'MEMBER', 'UTC', now() FROM unnest(ARRAY['first', 'second']) n`);
    for (const [index, [, kinds]] of CASES.entries()) {
      await client.query(
        `INSERT INTO sessions ("gameId", "seriesId", "ownerId", location, visibility, "inviteCode", "startsAt", "endsAt", date, "timeZone", capacity, "createdAt")
         SELECT 1, $1, CASE kind WHEN 'x' THEN 2 ELSE 1 END, kind || (n - 1), CASE kind WHEN 'p' THEN 'PUBLIC' ELSE 'PRIVATE' END::visibility,
           CASE WHEN kind <> 'p' THEN gen_random_uuid() END, start, start + interval '2 hours', start::date, 'UTC', 5, now()
         FROM unnest($2::text[]) WITH ORDINALITY dates(kind, n), LATERAL (SELECT '2027-05-01T18:00Z'::timestamptz + n * interval '7 days' start) starts`,
        [publicIdOf(index), [...kinds]],
      );
    }
  },
  async "0016"(client) {
    for (const [index, [, , change]] of CASES.entries()) if (change) await client.query(change, [publicIdOf(index)]);
  },
});
let admin, stranger;
beforeAll(async () => ([admin, stranger] = [await hall.admin(), await hall.player()]));

test.each(CASES.map((row, index) => [...row, publicIdOf(index)]))(
  "an earlier series, %s, gets a pattern and opens only its own dates",
  async (_name, _kinds, _change, expected, shown, id) => {
    const { inviteCode } = await admin.ok(op.GetSeries, { id });
    const code = `inviteCode: "${inviteCode}"`;
    const { sessions } = await stranger.ok(
      `{ series(id: "${id}", ${code}) { sessions(${code}) { nodes { location } } } }`,
    );
    expect(pluck(sessions, "location")).toEqual(shown);

    const [{ visibility, location, ...rest }] = await admin.ok(
      `mutation { extendSeries(id: "${id}", count: 1) { visibility location capacity durationMinutes game { name } } }`,
    );
    expect(`${visibility} ${location}`).toBe(expected);
    expect(rest).toEqual({ capacity: 5, durationMinutes: 120, game: { name: "Go" } });
  },
);
