import { parentPort, workerData } from "node:worker_threads";
import { Refusal } from "../../../common/errors.ts";
import type { ReadOptions } from "./choices.ts";
import { readFile, type Reading } from "./read-file.ts";

export interface Task {
  file: Uint8Array;
  options: ReadOptions;
}

/** A Refusal would lose its class on the way between threads. */
export type Outcome = { reading: Reading } | { refusal: Pick<Refusal, "code" | "message" | "details"> };

async function outcomeOf({ file, options }: Task): Promise<Outcome> {
  try {
    return { reading: await readFile(Buffer.from(file.buffer, file.byteOffset, file.length), options) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message, details: error.details } };
  }
}

parentPort?.postMessage(await outcomeOf(workerData as Task));
