import { execFileSync } from "node:child_process";
import { expect, inject, test } from "vitest";
import { openDatabase } from "../../src/db/open-database.ts";
import { knownMigrations } from "../../src/db/migrate.ts";
import { createDatabase, onPostgres, postgresUrl } from "../support/databases.ts";
import { startHall } from "../support/hall.ts";

test("a database from a newer release is refused", async () => {
  const hall = await startHall();
  await hall.db
    .$executeRaw`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('x', 'x', '9999_future', now())`;
  await expect(hall.restart()).rejects.toThrow("newer release (migration 9999_future)");
});

test.runIf(postgresUrl)("starts at the same moment migrate once, and prisma migrate agrees", async () => {
  const { DATABASE_URL: url } = await createDatabase(inject("workspace"), { empty: true });
  await Promise.all([1, 2, 3].map(async () => (await openDatabase({ url, poolSize: 2 })).close()));
  expect((await onPostgres("SELECT * FROM _prisma_migrations", url)).rowCount).toBe(knownMigrations().length);
  const env = { ...process.env, DATABASE_URL: url, CHECKPOINT_DISABLE: "1" };
  expect(execFileSync("npx", ["prisma", "migrate", "status"], { env, encoding: "utf8", stdio: "pipe" })).toContain(
    "up to date",
  );
});
