import { uniq } from "es-toolkit";
import { MINUTE, SECOND } from "../../common/clock.ts";
import type { Database } from "../../db/database.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { backOff, handleUnderLease, JobQueue } from "../core/jobs.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { insertRatings, type RatedPlay, selectRatedPlays } from "./ratings.sql.ts";
import { replayRatings } from "./ratings.ts";

/** A rating depends on every earlier play, so a change replays its game's history in the background. */
export const replayJobs = new JobQueue<{ gameId: number }>("ratings");

export async function queueReplays(
  tx: Transaction,
  services: Services,
  plays: { gameId: number; playedAt?: Date }[],
): Promise<void> {
  const gameIds = uniq(plays.map(({ gameId }) => gameId));
  await replayJobs.add(tx, ...gameIds.map((gameId) => ({ payload: { gameId }, runAt: services.clock() })));
  if (plays.length > 0) await recordEvent(tx, services, "plays.recounted", { plays });
}

/** A play that changes between two reads queues another replay, which corrects this one. */
async function* ratedPlaysOf(db: Database, gameId: number): AsyncGenerator<RatedPlay> {
  let page: RatedPlay[] = [];
  do {
    page = await db.query(selectRatedPlays(gameId, page.at(-1)));
    yield* page;
  } while (page.length > 0);
}

export async function replayGame({ db }: Services, gameId: number): Promise<void> {
  await replayJobs.dropWaiting(db.client, "gameId", gameId);
  const ratings = await replayRatings(gameId, ratedPlaysOf(db, gameId));
  await db.transaction(async (tx) => {
    await tx.rating.deleteMany({ where: { gameId } });
    await queryIn(tx, insertRatings(ratings));
  });
}

/** With one replay at a time, an older one can never overwrite a newer. */
export const replayWorker = handleUnderLease(replayJobs, {
  what: "replay of ratings",
  interval: SECOND,
  lease: MINUTE,
  isSerial: true,
  retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: Infinity }),
  handle: ({ payload }, services) => replayGame(services, payload.gameId),
});
