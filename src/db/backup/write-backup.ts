import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import pg from "pg";
import { SetupError } from "../../common/errors.ts";
import { syncPath } from "../../common/sync-files.ts";
import { inTransaction } from "../in-transaction.ts";
import { appliedMigrations } from "../migrate.ts";
import { appliedPluginMigrations } from "../plugin-migrations.ts";
import { readSequences, readTables } from "./catalogue.ts";
import { FORMAT, type End, type Head, type Heading, type Row } from "./format.ts";

/** A row that holds a file may have megabytes. */
const ROWS_PER_FETCH = { plain: 500, withFiles: 3 };

function lineOf(value: Head | Heading | Row | End): string {
  return `${JSON.stringify(value)}\n`;
}

async function* linesOf(client: pg.ClientBase): AsyncGenerator<string> {
  const migration = (await appliedMigrations(client)).at(-1);
  if (migration === undefined)
    throw new SetupError("This database holds no community, so there is nothing to back up.");
  const [sequences, pluginMigrations] = [await readSequences(client), await appliedPluginMigrations(client)];
  yield lineOf({ guildhallBackup: FORMAT, migration, sequences, pluginMigrations });
  let rowCount = 0;
  for (const table of await readTables(client)) {
    const columns = table.columns.map(({ name }) => name);
    yield lineOf({ table: table.name, columns });
    const values = columns.map((name) => `${pg.escapeIdentifier(name)}::text`).join(", ");
    await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${values} FROM ${table.identifier}`);
    const limit = ROWS_PER_FETCH[table.columns.some(({ type }) => type === "bytea") ? "withFiles" : "plain"];
    for (let count = limit; count === limit; rowCount += count) {
      const { rows } = await client.query<Row>({ text: `FETCH ${limit} FROM backup`, rowMode: "array" });
      count = rows.length;
      yield rows.map(lineOf).join("");
    }
    await client.query("CLOSE backup");
  }
  yield lineOf({ rowCount });
}

/** Writes every table from one snapshot. The file is renamed into place only when it is complete and synced. */
export async function writeBackup(pool: pg.Pool, path: string): Promise<void> {
  const draft = `${path}.partial`;
  await inTransaction(pool, "ISOLATION LEVEL REPEATABLE READ READ ONLY", async (client) => {
    // Two servers may share a folder.
    await client.query("SELECT pg_advisory_xact_lock(hashtext($1))", [basename(path)]);
    await client.query("SET LOCAL DateStyle = ISO");
    await rm(draft, { force: true });
    try {
      await pipeline(
        linesOf(client),
        createGzip(),
        createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true }),
      );
      await rename(draft, path);
      await syncPath(dirname(path));
    } finally {
      await rm(draft, { force: true });
    }
  });
}
