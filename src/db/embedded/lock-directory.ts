import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { messageOf, SetupError } from "../../common/errors.ts";
import { DirectoryInUse } from "./directory-in-use.ts";

/**
 * PGlite has no lock of its own, and a second process loses committed rows. This one belongs to the
 * operating system, so it ends when its holder dies and never by a timeout. Returns the release.
 */
export function lockDirectory(directory: string): () => void {
  const descriptor = openLockFile(directory);
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new DirectoryInUse(`Another Guildhall process is using ${directory}. Stop it first.`);
}

function openLockFile(directory: string): number {
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    return openSync(join(directory, "lock"), "a", 0o600);
  } catch (error) {
    throw new SetupError(`GUILDHALL_DATA_DIR cannot be used: ${messageOf(error)}`);
  }
}
