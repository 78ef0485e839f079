import { existsSync } from "node:fs";
import { messageOf, SetupError } from "../common/errors.ts";
import { readHead } from "../db/backup/read-backup.ts";
import { restoreBackup } from "../db/backup/restore-backup.ts";
import { writeBackup } from "../db/backup/write-backup.ts";
import { connect } from "../db/open-database.ts";
import { runCommand } from "./run-command.ts";

/** This does not migrate the database, so it can be run before an upgrade. */
export function backupCommand(file: string): Promise<void> {
  return runCommand("While the server runs, an admin can download a backup from GET /backup.", async ({ database }) => {
    if ("directory" in database && !existsSync(database.directory)) {
      throw new SetupError(`There is no database at ${database.directory}. Set GUILDHALL_DATA_DIR or DATABASE_URL.`);
    }
    const connection = await connect(database);
    await writeBackup(connection.pool, file)
      .catch((error: unknown) => {
        throw new SetupError(`${file} was not written. ${messageOf(error)}`);
      })
      .finally(() => connection.close());
    console.log(`Wrote ${file}.`);
  });
}

export function restoreCommand(file: string): Promise<void> {
  return runCommand("No route restores a backup.", async ({ database }) => {
    const head = await readHead(file);
    const connection = await connect(database);
    const skipped = await restoreBackup(connection.pool, file, head)
      .catch((error: unknown) => {
        throw new SetupError(`${messageOf(error)}\nNothing was changed.`);
      })
      .finally(() => connection.close());
    if (skipped.length > 0) console.log(`These tables are not Guildhall's, and were left out: ${skipped.join(", ")}.`);
    console.log(`Restored ${file}.`);
  });
}
