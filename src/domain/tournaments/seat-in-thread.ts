import { Mutex } from "es-toolkit";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../common/package.ts";
import type { Competition, Seating } from "../../engines/tournament/rounds.ts";
import { perApp, type Services } from "../core/services.ts";

/** A thread cannot load TypeScript, so it runs the built code even when the server runs from source. */
const THREAD = packagePath("dist/domain/tournaments/seating-thread.js");

/** Each thread takes memory, so a server runs one at a time. */
const turnsOf = perApp(() => new Mutex());

/** Pairing a large field takes the processor for long enough to hold up other requests. */
export async function seatInThread(services: Services, competition: Competition): Promise<Seating | null> {
  await turnsOf(services).acquire();
  try {
    const [seating] = (await once(new Worker(THREAD, { workerData: competition, execArgv: [] }), "message")) as [
      Seating | null,
    ];
    return seating;
  } finally {
    turnsOf(services).release();
  }
}
