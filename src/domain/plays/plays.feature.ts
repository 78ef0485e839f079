import { MINUTE, SECOND } from "../../common/clock.ts";
import type { Transaction } from "../../db/database.ts";
import type { Prisma } from "../../db/generated/client.ts";
import { queryIn } from "../../db/run-sql.ts";
import { backOff, handleUnderLease, JobQueue } from "../core/jobs.ts";
import type { Feature, Services } from "../core/services.ts";
import { insertRatings, selectRatedResults } from "./plays.sql.ts";
import { replayRatings } from "./ratings.ts";

/** A rating depends on every earlier play, so a change replays its game's history in the background. */
export const replayJobs = new JobQueue<{ gameId: number }>("ratings");

async function queueReplays(tx: Transaction, { clock }: Services, plays: { gameId: number }[]): Promise<void> {
  await replayJobs.add(tx, ...plays.map(({ gameId }) => ({ payload: { gameId }, runAt: clock() })));
}

function gamesRatedBy(tx: Transaction, where: Prisma.PlayWhereInput): Promise<{ gameId: number }[]> {
  return tx.play.findMany({ where: { ...where, isConfirmed: true }, select: { gameId: true }, distinct: "gameId" });
}

async function replayGame({ db }: Services, gameId: number): Promise<void> {
  await replayJobs.dropWaiting(db.client, "gameId", gameId);
  const ratings = await replayRatings(gameId, await db.query(selectRatedResults(gameId)));
  await db.transaction(async (tx) => {
    await tx.rating.deleteMany({ where: { gameId } });
    await queryIn(tx, insertRatings(ratings));
  });
}

export const plays: Feature = {
  listeners: {
    "play.confirmed": (tx, { play }, services) => queueReplays(tx, services, [play]),
    "play.unconfirmed": (tx, { play }, services) => queueReplays(tx, services, [play]),

    // A play keeps its own copy of this, which outlasts the session.
    async "session.changed"(tx, { before, after: { id: sessionId, visibility } }, services) {
      if (before.visibility === visibility) return;
      await tx.play.updateMany({ where: { sessionId }, data: { isPrivate: visibility === "PRIVATE" } });
      await queueReplays(tx, services, await gamesRatedBy(tx, { sessionId }));
    },

    async "game.merged"(tx, { kept, dropped }, services) {
      await tx.play.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } });
      await queueReplays(tx, services, [{ gameId: kept.id }]);
    },

    // An imported history is the player's own, unless they have named other members in it.
    async "player.deleted"(tx, { player: { id } }, services) {
      await queueReplays(tx, services, await gamesRatedBy(tx, { results: { some: { playerId: id } } }));
      const namesNoOther = { none: { playerId: { not: null, notIn: [id] } } };
      await tx.play.deleteMany({ where: { loggedById: id, importKey: { not: null }, results: namesNoOther } });
    },
  },
  workers: [
    // With one replay at a time, an older one can never overwrite a newer.
    handleUnderLease(replayJobs, {
      what: "replay of ratings",
      interval: SECOND,
      lease: MINUTE,
      isSerial: true,
      retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: Infinity }),
      handle: ({ payload }, services) => replayGame(services, payload.gameId),
    }),
  ],
};
