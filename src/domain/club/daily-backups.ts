import { DAY, MINUTE, plus } from "../../common/clock.ts";
import { backUpDaily, defaultBackupFolder, isOnOtherDisk } from "../../db/backup/kept-backups.ts";
import type { Worker } from "../core/feature.ts";
import { noteFailure, noteSuccess, type OutsideService } from "../core/outside-services.ts";
import type { Services } from "../core/services.ts";

const OVERDUE_AFTER = 30 * DAY;

/** The time of the last copy is stored as a service's state under this name. */
const COPIES = "BACKUP_COPIES";

function folderOf({ settings, db }: Services): string | null {
  return settings.backupDirectory ?? defaultBackupFolder(db.connection);
}

export const BACKUPS: OutsideService = {
  name: "BACKUPS",
  label: "Daily backups",
  purpose: "They let you bring the club back after a loss. The last seven are kept.",
  isOn: (services) => folderOf(services) !== null,
  setUp: "Whoever runs the server names a folder in GUILDHALL_BACKUP_DIR, or backs PostgreSQL up by other means.",
  adviceFor: () =>
    "Check that the backups' disk has room, and that the server may write to their folder. It is tried again every ten minutes.",
};

export function noteBackupCopy(services: Services): Promise<void> {
  return noteSuccess(services, COPIES);
}

export const backupWorker: Worker = {
  interval: 10 * MINUTE,
  async run(services) {
    const [{ connection }, folder] = [services.db, folderOf(services)];
    if (folder === null) return;
    const hasWritten = await backUpDaily(connection, folder, services.clock()).catch(async (error: unknown) => {
      await noteFailure(services, BACKUPS, error);
      throw error;
    });
    if (!hasWritten) return;
    await noteSuccess(services, BACKUPS.name);
    if (await isOnOtherDisk(connection, folder)) await noteBackupCopy(services);
  },
};

export interface BackupCopies {
  lastCopiedAt: Date | null;
  isOverdue: boolean;
}

export async function backupCopies({ db: { client }, clock }: Services): Promise<BackupCopies> {
  const lastCopiedAt = (await client.serviceState.findUnique({ where: { name: COPIES } }))?.lastSuccessAt ?? null;
  const since = lastCopiedAt ?? (await client.player.findFirst({ orderBy: { id: "asc" } }))?.createdAt ?? clock();
  return { lastCopiedAt, isOverdue: plus(since, OVERDUE_AFTER) < clock() };
}
