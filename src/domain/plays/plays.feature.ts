import { MINUTE, SECOND } from "../../common/clock.ts";
import type { Prisma } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { backOff, handleUnderLease } from "../core/jobs.ts";
import { onDeletePlayer } from "../core/row-steps.ts";
import type { Feature } from "../core/services.ts";
import { selectIdsConfirmedBy, selectIdsImportedBy } from "./play-batches.sql.ts";
import { batchWorker, inBatches, releasePlays } from "./play-batches.ts";
import { queueReplays, replayGame, replayJobs } from "./rating-replays.ts";

async function gamesRatedBy(tx: Transaction, where: Prisma.PlayWhereInput): Promise<{ gameId: number }[]> {
  const games = await tx.play.groupBy({ by: "gameId", where: { ...where, isConfirmed: true } });
  return games;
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

    async "player.changed"(tx, { before, after: { id: playerId, isSuspended } }, services) {
      if (before.isSuspended !== isSuspended)
        await inBatches(tx, services, { task: "recheck", playerId }, selectIdsConfirmedBy(playerId));
    },

    async "player.deleted"(tx, { player: { id: playerId } }, services) {
      await queueReplays(tx, services, await gamesRatedBy(tx, { results: { some: { playerId } } }));
      await inBatches(tx, services, { task: "delete", playerId }, selectIdsImportedBy(playerId));
    },
  },
  withdrawalSteps: [
    async (tx, { player, isDeleting, limit }, services) =>
      isDeleting && (await releasePlays(tx, services, player.id)) ? limit : 0,
    onDeletePlayer("play_confirmations", "playerId", "DELETE"),
    onDeletePlayer("play_disownings", "playerId", "DELETE"),
  ],
  workers: [
    batchWorker,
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
