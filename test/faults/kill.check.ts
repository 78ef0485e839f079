import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { connect } from "../../src/db/open-database.ts";
import { serve } from "../support/process.ts";
import { kill, NO_RATE_LIMIT } from "./community.ts";
import { startPostgres } from "./postgres.ts";
import { NO_ANSWER, prepareLoad } from "./write-load.ts";

const KILLS = 2;

async function embedded() {
  const directory = await mkdtemp(join(inject("workspace").directory, "data-"));
  let connection;
  onTestFinished(() => connection?.close());
  return {
    env: { GUILDHALL_DATA_DIR: directory },
    async query(statement) {
      connection ??= await connect({ directory });
      return (await connection.pool.query(statement)).rows;
    },
  };
}

test.each([
  ["the embedded database", embedded],
  ["PostgreSQL", startPostgres],
])(
  "kill -9 under load on %s loses no acknowledged write and breaks no invariant",
  { timeout: 180_000 },
  async (_, open) => {
    const { env, query } = await open();
    let load;
    for (let kills = 0; kills < KILLS; kills++) {
      const server = await serve({ ...env, ...NO_RATE_LIMIT });
      load ??= await prepareLoad(server);
      const writing = load.start(server);
      await writing.progress();
      await kill(server);
      expect(await writing.stop()).toEqual(new Set(["OK", NO_ANSWER]));
    }
    await load.expectIntact(query);
  },
);
