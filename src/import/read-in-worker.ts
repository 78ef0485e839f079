import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { SECOND } from "../common/clock.ts";
import { Refusal } from "../common/errors.ts";
import { packagePath } from "../common/package.ts";
import { CATALOGUE_LIMITS, MAX_READING_TIME, requireImportableSize } from "./limits.ts";
import type { Outcome, Readers, Task } from "./reading/worker.ts";

/** A thread cannot load TypeScript, so it runs the built code even when the server runs from source. */
const WORKER = packagePath("dist/import/reading/worker.js");

/**
 * Reads a file in a thread of its own, so that no file holds up requests or keeps memory afterwards.
 * The bytes move to that thread, so the caller cannot use them again.
 */
export async function readInWorker<Kind extends keyof Readers>(
  kind: Kind,
  file: Buffer,
  options: Parameters<Readers[Kind]>[1],
  limits = CATALOGUE_LIMITS,
): Promise<Awaited<ReturnType<Readers[Kind]>>> {
  requireImportableSize(file.length);
  const worker = new Worker(WORKER, {
    workerData: { kind, file, options, limits } satisfies Task,
    // A small buffer shares its memory with others, and must be copied.
    transferList: file.length === file.buffer.byteLength ? [file.buffer as ArrayBuffer] : [],
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: limits.megabytesOfMemory, maxYoungGenerationSizeMb: 16 },
  });
  try {
    const [outcome] = (await once(worker, "message", { signal: AbortSignal.timeout(MAX_READING_TIME) })) as [Outcome];
    if ("reading" in outcome) return outcome.reading as Awaited<ReturnType<Readers[Kind]>>;
    const { code, reason, message, details } = outcome.refusal;
    throw new Refusal(code, reason, message, details);
  } catch (error) {
    const overLimit: Record<string, string> = {
      ABORT_ERR: `${MAX_READING_TIME / SECOND} seconds`,
      ERR_WORKER_OUT_OF_MEMORY: `${limits.megabytesOfMemory} MB of memory`,
    };
    const limit = overLimit[(error as NodeJS.ErrnoException).code ?? ""];
    if (!limit) throw error;
    throw new Refusal("TOO_COMPLEX", "FILE_TOO_LARGE", `The file takes more than ${limit} to read. Split it.`);
  } finally {
    await worker.terminate();
  }
}
