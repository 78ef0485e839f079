import { open, readdir } from "node:fs/promises";
import { join } from "node:path";

/** Flushes a file, or a directory's list of names, to the disk. */
export async function syncPath(path: string): Promise<void> {
  // Windows cannot flush a directory, nor a file that is open only for reading.
  if (process.platform === "win32") return;
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

export async function syncTree(directory: string): Promise<void> {
  for (const name of await readdir(directory, { recursive: true })) await syncPath(join(directory, name));
  await syncPath(directory);
}
