import { queryIn } from "../../db/run-sql.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Feature } from "../core/services.ts";
import { type ActiveQuest, finishAndPay, UNTAKEN } from "./quest-steps.ts";
import { selectAndLockQuestsWon, selectAndLockUnfinishedQuestsOf } from "./quests.sql.ts";

export const quests: Feature = {
  listeners: {
    async "match.ended"(tx, { match, winnerIds }, services) {
      if (!match.countsForQuests || winnerIds.length === 0) return;
      for (const quest of await queryIn(tx, selectAndLockQuestsWon(winnerIds, match)))
        await finishAndPay(tx, services, quest as ActiveQuest, null);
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
