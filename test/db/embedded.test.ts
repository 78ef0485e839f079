import fs from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, inject, test, vi } from "vitest";
import { openDatabase } from "../../src/db/open-database.ts";
import { vacuumEmbedded } from "../../src/db/vacuum.ts";
import { copyEmbedded, createDatabase, postgresUrl } from "../support/databases.ts";
import * as op from "../support/generated/operations.ts";
import { game, startHall } from "../support/hall.ts";
import { guildhall, serve } from "../support/process.ts";

describe.skipIf(postgresUrl)("the embedded database", () => {
  const workspace = inject("workspace");

  test("a second process is refused, and the lock ends with its holder", async () => {
    const env = await createDatabase(workspace);
    const holder = await serve(env);
    expect(await guildhall(["serve"], { ...env, PORT: "0" })).toEqual({
      code: 1,
      output: expect.stringContaining("Another Guildhall process"),
    });
    holder.child.kill("SIGKILL");
    await holder.exit;
    expect((await fetch(`${(await serve(env)).url}/readyz`)).status).toBe(200);
  });

  test("a commit is synced to the disk before the reply", async () => {
    const ada = await (await startHall(copyEmbedded(workspace, "migrated", tmpdir()))).player();
    const fsync = vi.spyOn(fs, "fsyncSync");
    await ada.ok(op.CreateGame, game());
    expect(fsync).toHaveBeenCalled();
    fsync.mockRestore();
  });

  test("tidying gathers statistics and moves the checkpoint", async () => {
    const hall = await startHall();
    await hall.players(3);
    const state = () =>
      hall.db
        .$queryRaw`SELECT checkpoint_lsn::text AS lsn, (SELECT reltuples FROM pg_class WHERE relname = 'players') FROM pg_control_checkpoint()`;
    const [before] = await state();
    await vacuumEmbedded(hall.app.services.db.connection);
    expect(await state()).toEqual([{ lsn: expect.not.stringMatching(`^${before.lsn}$`), reltuples: 3 }]);
  });

  test("what an interrupted first start left behind is cleared away", async () => {
    const directory = fs.mkdtempSync(join(workspace.directory, "data-"));
    await mkdir(join(directory, "database.new"));
    await writeFile(join(directory, "database.new", "PG_VERSION"), "19");
    const db = await openDatabase({ directory });
    expect(await db.client.genre.count()).toBe(20);
    await db.close();
  });

  test("the files of another PostgreSQL version are refused, untouched", async () => {
    const { GUILDHALL_DATA_DIR: directory } = await createDatabase(workspace);
    const file = join(directory, "database", "PG_VERSION");
    await writeFile(file, "17\n");
    await expect(openDatabase({ directory })).rejects.toThrow("PostgreSQL 17");
    expect(await readFile(file, "utf8")).toBe("17\n");
  });
});
