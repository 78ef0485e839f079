import { expect, test } from "vitest";
import { sql } from "../../src/db/sql.ts";
import { postgresUrl } from "../support/databases.ts";
import { useHall } from "../support/hall.ts";

const hall = useHall();

test.each(["0001-01-01T00:00:00Z", "0045-02-03T04:05:06.7Z", "0100-01-01T00:00:00Z", "2027-03-01T12:00:00.089Z"])(
  "the instant %s comes back as it went",
  async (text) => {
    const instant = new Date(text);
    expect(await hall.app.services.db.query(sql`SELECT ${instant}::timestamptz AS instant`)).toEqual([{ instant }]);
  },
);

test.runIf(postgresUrl)("a value that cannot be read fails its own statement alone", async () => {
  const { db } = hall.app.services;
  await expect(db.query(sql`SELECT '[0:1]={1,2}'::int[] AS list`)).rejects.toThrow(SyntaxError);
  expect(await db.query(sql`SELECT '{1,2}'::int[] AS list`)).toEqual([{ list: [1, 2] }]);
});
