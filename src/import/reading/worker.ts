import { parentPort, workerData } from "node:worker_threads";
import { pick } from "es-toolkit";
import { Refusal } from "../../common/errors.ts";
import type { FileLimits } from "../limits.ts";
import type { readPlays } from "../plays/read-plays.ts";
import type { readFile } from "./read-file.ts";

export interface Readers {
  games: typeof readFile;
  plays: typeof readPlays;
}

export interface Task {
  kind: keyof Readers;
  file: Uint8Array;
  options: object;
  limits: FileLimits;
}

/** A Refusal would lose its class on the way between threads. */
export type Outcome = { reading: unknown } | { refusal: Pick<Refusal, "code" | "reason" | "message" | "details"> };

async function outcomeOf({ kind, file, options, limits }: Task): Promise<Outcome> {
  const read =
    kind === "games" ? (await import("./read-file.ts")).readFile : (await import("../plays/read-plays.ts")).readPlays;
  try {
    return { reading: await read(Buffer.from(file.buffer, file.byteOffset, file.length), options as never, limits) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: pick(error, ["code", "reason", "message", "details"]) };
  }
}

parentPort?.postMessage(await outcomeOf(workerData as Task));
