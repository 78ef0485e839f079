import { difference } from "es-toolkit";
import { conflict } from "../../common/errors.ts";
import type { Play } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { actingAs, recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { finishAndPay, UNTAKEN, type ActiveQuest } from "./quest-steps.ts";
import { selectAndLockQuestsWon, selectAndLockUnfinishedQuestsOf } from "./quests.sql.ts";

async function payForPlay(tx: Transaction, services: Services, play: Play, winnerIds: number[]): Promise<void> {
  const won = selectAndLockQuestsWon(difference(winnerIds, play.paidIds), "RECORDED_WIN", play.gameId, play.playedAt);
  for (const quest of (await queryIn(tx, won)) as ActiveQuest[]) {
    await tx.play.update({ where: { id: play.id }, data: { paidIds: { push: quest.takerId } } });
    await tx.quest.update({ where: { id: quest.id }, data: { winLoggedById: play.loggedById } });
    await finishAndPay(tx, services, quest);
  }
}

/** Deletes the player's unfinished quests, and puts the one that they held back on the board. */
async function leaveQuests(tx: Transaction, services: Services, playerId: number): Promise<void> {
  for (const locked of await queryIn(tx, selectAndLockUnfinishedQuestsOf(playerId))) {
    const { id, authorId, takerId } = locked;
    if (authorId === playerId) {
      await recordEvent(tx, services, "quest.deleted", { quest: locked });
    } else {
      const quest = await tx.quest.update({ where: { id }, data: UNTAKEN });
      await recordEvent(tx, services, "quest.changed", { quest, step: "takerDeleted", takerId });
    }
  }
  await tx.quest.deleteMany({ where: { authorId: playerId, status: { not: "FINISHED" } } });
}

export const questListeners: Listeners = {
  async "match.ended"(tx, { match, winnerIds }, services) {
    if (!match.countsForQuests || winnerIds.length === 0) return;
    const won = selectAndLockQuestsWon(winnerIds, "MATCH_WIN", match.gameId, match.startedAt);
    for (const quest of await queryIn(tx, won)) await finishAndPay(tx, services, quest as ActiveQuest);
  },

  "play.confirmed": (tx, { play, winnerIds }, services) => payForPlay(tx, services, play, winnerIds),

  // A win that was logged under the duplicate now counts. The plays have been moved by this time.
  async "game.merged"(tx, { kept: { id: gameId }, dropped }, services) {
    await tx.quest.updateMany({ where: { gameId: dropped.id }, data: { gameId } });
    const held = await tx.quest.findMany({ where: { gameId, proof: "RECORDED_WIN", status: "ACTIVE" } });
    for (const { takerId, takenAt } of held as ActiveQuest[]) {
      const play = await tx.play.findFirst({
        where: {
          gameId,
          isConfirmed: true,
          playedAt: { gte: takenAt ?? services.clock() },
          results: { some: { playerId: takerId, isWinner: true } },
          NOT: { paidIds: { has: takerId } },
        },
      });
      if (play) await payForPlay(tx, services, play, [takerId]);
    }
  },

  async "game.deleted"(tx, { game }) {
    if ((await tx.quest.count({ where: { gameId: game.id, proof: "RECORDED_WIN", status: { not: "FINISHED" } } })) > 0)
      throw conflict("IN_USE", "A quest asks for a win of this game, so it cannot be deleted.");
  },

  "player.deleted": (tx, { player }, services) => actingAs(tx, player, () => leaveQuests(tx, services, player.id)),
};
