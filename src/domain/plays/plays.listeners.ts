import type { Prisma } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Listeners, WithdrawalStep } from "../core/feature.ts";
import { moveExpansions, movePlays, selectIdsConfirmedBy, selectIdsImportedBy } from "./play-batches.sql.ts";
import { inBatches, releasePlays } from "./play-batches.ts";
import { queueReplays, replayJobs } from "./rating-replays.ts";

async function gamesRatedBy(tx: Transaction, where: Prisma.PlayWhereInput): Promise<{ gameId: number }[]> {
  const games = await tx.play.groupBy({ by: "gameId", where: { ...where, isConfirmed: true } });
  return games;
}

export const playListeners: Listeners = {
  "play.confirmed": (tx, { play }, services) => queueReplays(tx, services, [play]),
  "play.unconfirmed": (tx, { play }, services) => queueReplays(tx, services, [play]),

  // A play keeps its own copy of this, which outlasts the session.
  async "session.changed"(tx, { before, after: { id: sessionId, visibility } }, services) {
    if (before.visibility === visibility) return;
    await tx.play.updateMany({ where: { sessionId }, data: { isPrivate: visibility === "PRIVATE" } });
    await queueReplays(tx, services, await gamesRatedBy(tx, { sessionId }));
  },

  async "game.merged"(tx, { kept, dropped }, services) {
    await queryIn(tx, movePlays(dropped.id, kept.id, null));
    await queryIn(tx, moveExpansions(dropped.id, kept.id, null));
    await replayJobs.dropWaiting(tx, "gameId", dropped.id);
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
};

export const withdrawFromPlays: WithdrawalStep = async (tx, { player, isDeleting, limit }, services) =>
  isDeleting && (await releasePlays(tx, services, player.id)) ? limit : 0;
