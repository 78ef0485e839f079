import pg from "pg";
import { SetupError } from "../../common/errors.ts";
import {
  appliedMigrations,
  applyMigrations,
  knownMigrations,
  pendingMigrations,
  scriptOf,
  underMigrationLock,
} from "../migrate.ts";
import { appliedPluginMigrations, applyPluginMigrations, schemaOfPlugin } from "../plugin-migrations.ts";
import { readForeignKeys, readTables, setSequences, type Table } from "./catalogue.ts";
import type { Head } from "./format.ts";
import { readBatches, type Batch } from "./read-backup.ts";

const quote = pg.escapeIdentifier;

/** Restores in one transaction. Returns the names of the tables that were left out because they are not Guildhall's. */
export function restoreBackup(
  pool: pg.Pool,
  path: string,
  { migration, sequences, pluginMigrations = [] }: Head,
): Promise<string[]> {
  return underMigrationLock(pool, async (client) => {
    await dropUnusedCommunity(client);
    const others = (await readTables(client)).map(({ name }) => name);
    await applyMigrations(
      client,
      knownMigrations().filter((name) => name <= migration),
    );
    await applyPluginMigrations(client, pluginMigrations);
    const tables = (await readTables(client)).filter(({ name }) => !others.includes(name));

    const skipped = new Set<string>();
    await withoutTriggersAndKeys(client, tables, async () => {
      for await (const batch of readBatches(path)) {
        const table = tables.find(({ name }) => name === batch.table);
        if (table) await insert(client, table, batch);
        else skipped.add(batch.table);
      }
    });
    await setSequences(client, sequences, tables);
    await applyMigrations(client, await pendingMigrations(client));
    await client.query('UPDATE community SET "historyId" = DEFAULT');
    return [...skipped];
  });
}

/**
 * Drops the tables of a database that has no players, since they may be newer than the backup's. Only what the
 * migrations created is dropped.
 */
async function dropUnusedCommunity(client: pg.ClientBase): Promise<void> {
  await pendingMigrations(client);
  const applied = await appliedMigrations(client);
  if (applied.length === 0) return;
  await client.query("LOCK TABLE players");
  if ((await client.query("SELECT FROM players LIMIT 1")).rowCount !== 0) {
    throw new SetupError("This database has players. Restore into a new database or an empty GUILDHALL_DATA_DIR.");
  }
  for (const { plugin } of await appliedPluginMigrations(client))
    await client.query(`DROP SCHEMA IF EXISTS ${quote(schemaOfPlugin(plugin))} CASCADE`);
  for (const [, kind, name] of applied
    .map(scriptOf)
    .join("\n")
    .matchAll(/^CREATE (TABLE|TYPE|FUNCTION) "?(\w+)/gm)) {
    await client.query(`DROP ${String(kind)} IF EXISTS ${quote(String(name))} CASCADE`);
  }
  await client.query("DELETE FROM _prisma_migrations");
}

/**
 * Empties the tables, and lets `load` fill them in any order with no triggers and no foreign keys. Triggers would count
 * seats and scores a second time. Adding the foreign keys again checks every row.
 */
async function withoutTriggersAndKeys(
  client: pg.ClientBase,
  tables: Table[],
  load: () => Promise<void>,
): Promise<void> {
  const names = tables.map(({ identifier }) => identifier);
  const keys = await readForeignKeys(
    client,
    tables.map(({ name }) => name),
  );
  const alter = (table: string, change: string): Promise<unknown> => client.query(`ALTER TABLE ${table} ${change}`);

  for (const { identifier, name } of keys) await alter(identifier, `DROP CONSTRAINT ${quote(name)}`);
  for (const name of names) await alter(name, "DISABLE TRIGGER USER");
  await client.query(`TRUNCATE ${names.join(", ")}`);
  await load();
  for (const name of names) await alter(name, "ENABLE TRIGGER USER");
  for (const { identifier, name, definition } of keys)
    await alter(identifier, `ADD CONSTRAINT ${quote(name)} ${definition}`);
  await client.query(`ANALYZE ${names.join(", ")}`);
}

async function insert(client: pg.ClientBase, table: Table, { columns, rows }: Batch): Promise<void> {
  const types = new Map(table.columns.map(({ name, type }) => [name, type]));
  const values = columns.map((name, index) => `(item ->> ${index})::${types.get(name) ?? "text"}`);
  await client.query(
    `INSERT INTO ${table.identifier} (${columns.map(quote).join(", ")}) OVERRIDING SYSTEM VALUE
     SELECT ${values.join(", ")} FROM jsonb_array_elements($1::jsonb) item`,
    [JSON.stringify(rows)],
  );
}
