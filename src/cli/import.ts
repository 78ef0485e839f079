import { readFile, stat } from "node:fs/promises";
import { messageOf, SetupError } from "../common/errors.ts";
import type { ImportOptions } from "../import/import-games.ts";
import { requireImportableSize } from "../import/limits.ts";
import { readInWorker } from "../import/read-in-worker.ts";
import type { Reading } from "../import/reading/read-file.ts";
import { tuneHeapForReading, tuneHeapForStoring } from "./tune-heap.ts";

async function readImportFile(file: string, options: ImportOptions): Promise<Reading> {
  try {
    requireImportableSize((await stat(file)).size);
    return await readInWorker("games", await readFile(file), options);
  } catch (error) {
    throw new SetupError(`${file} cannot be imported: ${messageOf(error)}`);
  }
}

export async function importCommand(file: string, options: ImportOptions): Promise<void> {
  tuneHeapForReading();
  const reading = await readImportFile(file, options);
  tuneHeapForStoring();
  // The database's code is loaded only now, so that it and the reader never need their memory at once.
  await (await import("./store-import.ts")).storeImport(reading, options);
}
