import { afterAll, beforeAll, inject } from "vitest";
import { readConfig } from "../../src/app/config.ts";
import { openEmbedded } from "../../src/db/embedded/open-embedded.ts";
import { applyMigrations, knownMigrations, underMigrationLock } from "../../src/db/migrate.ts";
import { copyEmbedded } from "./databases.ts";
import { Hall } from "./hall.ts";

/** A server that was upgraded. Each stage fills the tables as they were before the migration of that number. */
export function useUpgradedHall(stages: Record<string, (client) => Promise<unknown>>, env = {}) {
  const hall = new Hall({ ...copyEmbedded(inject("workspace"), "empty"), ...env });
  afterAll(() => hall.discard());
  beforeAll(async () => {
    const connection = await openEmbedded(readConfig(hall.env).database.directory);
    await underMigrationLock(connection.pool, async (client) => {
      let reached = "";
      for (const [next, fill] of Object.entries(stages)) {
        await applyMigrations(
          client,
          knownMigrations().filter((name) => name > reached && name < next),
        );
        await fill(client);
        reached = next;
      }
    });
    await connection.close();
    await hall.start();
  });
  return hall;
}

export const publicIdOf = (index) => `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`;
