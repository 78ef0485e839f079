import { differenceBy } from "es-toolkit";
import pg from "pg";
import { messageOf, SetupError } from "../common/errors.ts";
import type { Connection } from "./connection.ts";
import { underMigrationLock } from "./migrate.ts";

export interface PluginMigration {
  plugin: string;
  name: string;
  script: string;
}

export function schemaOfPlugin(plugin: string): string {
  return `plugin_${plugin}`;
}

/** Returns them in the order in which they ran. The database may be from a release that had no plug-ins. */
export async function appliedPluginMigrations(client: pg.ClientBase): Promise<PluginMigration[]> {
  if ((await client.query("SELECT WHERE to_regclass('public.plugin_migrations') IS NULL")).rowCount === 1) return [];
  return (await client.query<PluginMigration>("SELECT plugin, name, script FROM plugin_migrations ORDER BY id")).rows;
}

/** What a script creates lands in its plug-in's schema, whether or not it names that. */
export async function applyPluginMigrations(client: pg.ClientBase, migrations: PluginMigration[]): Promise<void> {
  const [{ path }] = (await client.query("SELECT current_setting('search_path') AS path")).rows as [{ path: string }];
  for (const { plugin, name, script } of migrations) {
    const schema = pg.escapeIdentifier(schemaOfPlugin(plugin));
    await client.query(`CREATE SCHEMA IF NOT EXISTS ${schema}; SET LOCAL search_path = ${schema}, ${path}`);
    await client.query(script).catch((error: unknown) => {
      throw new SetupError(
        `Migration ${name} of the plug-in ${plugin} failed and nothing was changed: ${messageOf(error)}`,
      );
    });
    await client.query(`SET LOCAL search_path = ${path}`);
    await client.query("INSERT INTO plugin_migrations (plugin, name, script) VALUES ($1, $2, $3)", [
      plugin,
      name,
      script,
    ]);
  }
}

/** Brings one plug-in's tables up to date, all or nothing. */
export function migratePlugin(
  { pool }: Connection,
  plugin: string,
  known: Omit<PluginMigration, "plugin">[],
): Promise<void> {
  return underMigrationLock(pool, async (client) => {
    const applied = (await appliedPluginMigrations(client)).filter((migration) => migration.plugin === plugin);
    const [unknown] = differenceBy(applied, known, ({ name }) => name);
    if (unknown)
      throw new SetupError(
        `The plug-in ${plugin} lacks its migration ${unknown.name}, which has run here. Upgrade the plug-in.`,
      );
    await applyPluginMigrations(
      client,
      differenceBy(known, applied, ({ name }) => name).map((migration) => ({ ...migration, plugin })),
    );
  });
}
