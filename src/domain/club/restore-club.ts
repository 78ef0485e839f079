import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { badInput, conflict, messageOf, Refusal, SetupError } from "../../common/errors.ts";
import { readHead } from "../../db/backup/read-backup.ts";
import { restoreBackup } from "../../db/backup/restore-backup.ts";
import { isOutage } from "../../db/failures.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { hasPlayers, requireSetupCode } from "../players/community.ts";
import { PLAYER_BUDGETS } from "../players/player-budgets.ts";
import type { Visitor } from "../players/visitor.ts";
import { clubChannel, loadClub } from "./load-club.ts";

const MAX_BACKUP_BYTES = 2 ** 30;

export interface BackupUpload {
  code: string | undefined;
  bytes: number;
  stream: Readable;
}

function notEmpty(): Refusal {
  return conflict("CLUB_EXISTS", "This server has a club already. A backup can be restored only on an empty one.");
}

async function admit(scope: Scope, visitor: Visitor, { code, bytes }: BackupUpload): Promise<void> {
  await scope.rateLimits.spend(PLAYER_BUDGETS.signUpsFromAddress, visitor.network);
  if (await hasPlayers(scope.db.client)) throw notEmpty();
  requireSetupCode(scope, visitor, await scope.db.client.community.findFirstOrThrow(), code);
  if (Number.isNaN(bytes)) throw badInput("Content-Length", "must be given", "REQUIRED");
  if (bytes > MAX_BACKUP_BYTES)
    throw new Refusal("TOO_COMPLEX", "FILE_TOO_LARGE", "The file has more than 1 GiB. Use `guildhall restore`.");
}

async function restoreFile({ db }: Services, path: string): Promise<void> {
  const head = await readHead(path);
  // Those tables are made by SQL from the file, which only someone at the server itself should run.
  if (head.pluginMigrations?.length)
    throw new SetupError(`${path} holds tables of plug-ins. Use \`guildhall restore\`.`);
  await restoreBackup(db.connection.pool, path, head);
}

/** Restores a backup on a running server that has no players. */
export async function restoreClub(scope: Scope, visitor: Visitor, upload: BackupUpload): Promise<void> {
  await admit(scope, visitor, upload);
  const folder = await mkdtemp(join(tmpdir(), "guildhall-restore-"));
  const path = join(folder, "backup");
  try {
    await pipeline(upload.stream, createWriteStream(path));
    await restoreFile(scope, path);
  } catch (error) {
    if (isOutage(error)) throw error;
    if (await hasPlayers(scope.db.client)) throw notEmpty();
    const cause = messageOf(error).replaceAll(path, "The file").replace(/\.?$/, ".");
    throw new Refusal("BAD_USER_INPUT", "UNREADABLE_FILE", `${cause} Nothing was changed.`);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  await loadClub(scope);
  clubChannel.signal(scope.db, 0, null);
}
