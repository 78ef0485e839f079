import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { Refusal } from "../../common/errors.ts";
import { BACKUP_EXTENSION } from "../../db/backup/format.ts";
import { writeBackup } from "../../db/backup/write-backup.ts";
import { recordEvent } from "../core/record-event.ts";
import { actorOf, requireAdmin, type Scope } from "../core/scope.ts";
import { perApp } from "../core/services.ts";
import { inAdminTransaction } from "../core/transactions.ts";

export interface Download {
  name: string;
  size: number;
  stream: Readable;
}

const stateOf = perApp(() => ({ isWriting: false }));

/** The backup is written to a file first, so that a slow download holds no database connection. */
export async function downloadBackup(scope: Scope): Promise<Download> {
  requireAdmin(actorOf(scope));
  const state = stateOf(scope);
  const name = `guildhall-${scope.clock().toISOString().slice(0, 10)}${BACKUP_EXTENSION}`;
  const folder = await mkdtemp(join(tmpdir(), "guildhall-backup-"));
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  try {
    if (state.isWriting)
      throw new Refusal("UNAVAILABLE", "BACKUP_RUNNING", "Another backup is being written. Try again shortly.");
    state.isWriting = true;
    await writeBackup(scope.db.connection.pool, join(folder, name)).finally(() => (state.isWriting = false));
    await inAdminTransaction(scope, (tx) => recordEvent(tx, scope, "backup.downloaded", {}));
    const file = await open(join(folder, name));
    const { size } = await file.stat();
    return { name, size, stream: file.createReadStream().once("close", () => void remove().catch(() => undefined)) };
  } catch (error) {
    await remove();
    throw error;
  }
}
