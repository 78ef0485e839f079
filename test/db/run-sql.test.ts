import { expect, test } from "vitest";
import { sql } from "kysely";
import { kysely } from "../../src/db/sql.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();

test.each(["0001-01-01T00:00:00Z", "0045-02-03T04:05:06.7Z", "0100-01-01T00:00:00Z", "2027-03-01T12:00:00.089Z"])(
  "the instant %s comes back as it went",
  async (text) => {
    const instant = new Date(text);
    expect(await hall.app.services.db.query(sql`SELECT ${instant}::timestamptz AS instant`)).toEqual([{ instant }]);
  },
);

test("a day and a big integer are read as Prisma reads them", async () => {
  const query = sql`SELECT '2027-03-01'::date AS day, 9007199254740993 AS big, '{1,2}'::int[] AS list`;
  expect(await hall.app.services.db.query(query)).toEqual([
    { day: new Date("2027-03-01T00:00:00Z"), big: 9007199254740993n, list: [1, 2] },
  ]);
});

test("a statement cannot be run past Prisma's transaction by Kysely itself", async () => {
  await expect(kysely.selectFrom("games").selectAll().execute()).rejects.toThrow("db.query");
});
