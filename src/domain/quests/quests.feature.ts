import { difference } from "es-toolkit";
import { conflict } from "../../common/errors.ts";
import { queryIn } from "../../db/run-sql.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Feature } from "../core/services.ts";
import { type ActiveQuest, finishAndPay, UNTAKEN } from "./quest-steps.ts";
import { selectAndLockQuestsWon, selectAndLockUnfinishedQuestsOf } from "./quests.sql.ts";

export const quests: Feature = {
  listeners: {
    async "match.ended"(tx, { match, winnerIds }, services) {
      if (!match.countsForQuests || winnerIds.length === 0) return;
      for (const quest of await queryIn(
        tx,
        selectAndLockQuestsWon(winnerIds, "MATCH_WIN", match.gameId, match.startedAt),
      ))
        await finishAndPay(tx, services, quest as ActiveQuest, null);
    },

    async "play.confirmed"(tx, { play: { id, gameId, playedAt, paidIds }, winnerIds }, services) {
      const won = selectAndLockQuestsWon(difference(winnerIds, paidIds), "RECORDED_WIN", gameId, playedAt);
      for (const quest of (await queryIn(tx, won)) as ActiveQuest[]) {
        await tx.play.update({ where: { id }, data: { paidIds: { push: quest.takerId } } });
        await finishAndPay(tx, services, quest, null);
      }
    },

    "game.merged": (tx, { kept, dropped }) =>
      tx.quest.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } }),

    async "game.deleted"(tx, { game }) {
      if (
        (await tx.quest.count({ where: { gameId: game.id, proof: "RECORDED_WIN", status: { not: "FINISHED" } } })) > 0
      )
        throw conflict("A quest asks for a win of this game, so it cannot be deleted.");
    },

    // Delete the player's unfinished quests, and put the one that they held back on the board.
    async "player.deleted"(tx, { player: { id: actorId } }, services) {
      for (const locked of await queryIn(tx, selectAndLockUnfinishedQuestsOf(actorId))) {
        const { id, authorId, takerId } = locked;
        if (authorId === actorId) {
          await recordEvent(tx, services, "quest.changed", { quest: locked, step: "deleted", takerId, actorId });
        } else {
          const quest = await tx.quest.update({ where: { id }, data: UNTAKEN });
          await recordEvent(tx, services, "quest.changed", { quest, step: "takerDeleted", takerId, actorId });
        }
      }
      await tx.quest.deleteMany({ where: { authorId: actorId, status: { not: "FINISHED" } } });
    },
  },
};
