import { parentPort, workerData } from "node:worker_threads";
import { pick } from "es-toolkit";
import { Refusal } from "../../common/errors.ts";
import type { FileLimits } from "../limits.ts";

/** A thread loads only the reader that it needs. */
const READERS = {
  games: async () => (await import("./read-file.ts")).readFile,
  plays: async () => (await import("../plays/read-plays.ts")).readPlays,
  calendar: async () => (await import("../calendar/read-calendar.ts")).readCalendar,
  members: async () => (await import("../members/read-members.ts")).readMembers,
};

export type Readers = { [Kind in keyof typeof READERS]: Awaited<ReturnType<(typeof READERS)[Kind]>> };

export interface Task {
  kind: keyof Readers;
  file: Uint8Array;
  options: object;
  limits: FileLimits;
}

/** A Refusal would lose its class on the way between threads. */
export type Outcome = { reading: unknown } | { refusal: Pick<Refusal, "code" | "reason" | "message" | "details"> };

async function outcomeOf({ kind, file, options, limits }: Task): Promise<Outcome> {
  const read = await READERS[kind]();
  try {
    return { reading: await read(Buffer.from(file.buffer, file.byteOffset, file.length), options as never, limits) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: pick(error, ["code", "reason", "message", "details"]) };
  }
}

parentPort?.postMessage(await outcomeOf(workerData as Task));
