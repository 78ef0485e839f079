import { parentPort, workerData } from "node:worker_threads";
import { seatNextRound } from "../../engines/tournament/next-round.ts";
import type { Competition } from "../../engines/tournament/rounds.ts";

parentPort?.postMessage(seatNextRound(workerData as Competition));
