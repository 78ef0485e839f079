import { backUpBeforeMigrating } from "./backup/kept-backups.ts";
import type { Connection } from "./connection.ts";
import { Database } from "./database.ts";
import { migrate } from "./migrate.ts";
import { connectToPostgres } from "./postgres/connect.ts";

export type DatabaseLocation = { url: string; poolSize: number } | { directory: string };

export async function connect(location: DatabaseLocation): Promise<Connection> {
  if ("url" in location) return connectToPostgres(location.url, location.poolSize);
  // Import on demand, so that a server on PostgreSQL loads neither PGlite nor the lock's native addon.
  const { openEmbedded } = await import("./embedded/open-embedded.ts");
  return openEmbedded(location.directory);
}

/** Connects and migrates. With `limitsSenders`, each sender gets only a share of the database. */
export async function openDatabase(location: DatabaseLocation, { limitsSenders = false } = {}): Promise<Database> {
  const connection = await connect(location);
  try {
    await backUpBeforeMigrating(connection);
    await migrate(connection.pool);
  } catch (error) {
    await connection.close();
    throw error;
  }
  return Database.over(connection, limitsSenders);
}
