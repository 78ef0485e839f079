import type { Quest } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { RemovableContent } from "../core/feature.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { addScoreEntry } from "../scores/ledger.ts";
import { UNTAKEN } from "./quest-steps.ts";

/** The new entry has the payment's date, so that the points also leave that month's board. */
async function takeBackPayment(tx: Transaction, services: Services, { id: questId }: Quest): Promise<void> {
  const data = { questId: null, reason: "A quest that an admin has undone" };
  const [payment] = await tx.scoreEntry.updateManyAndReturn({ where: { questId }, data });
  if (payment)
    await addScoreEntry(
      tx,
      services,
      { ...data, playerId: payment.playerId, points: -payment.points },
      payment.createdAt,
    );
}

function removalOf(
  what: string,
  column: "authorId" | "winLoggedById",
  undo: (tx: Transaction, services: Services, quest: Quest) => Promise<void>,
): RemovableContent {
  return {
    what,
    count: (tx, playerId) => tx.quest.count({ where: { [column]: playerId } }),
    async remove(tx, { player, limit }, services) {
      const found = await tx.quest.findMany({ where: { [column]: player.id }, orderBy: { id: "asc" }, take: limit });
      for (const { id } of found) {
        const quest = await lockRow(tx, "quests", id, "NO KEY UPDATE");
        if (!quest) continue;
        await takeBackPayment(tx, services, quest);
        await undo(tx, services, quest);
      }
      return found.length;
    },
  };
}

export const POSTED_QUESTS = removalOf("quests", "authorId", async (tx, services, quest) => {
  await recordEvent(tx, services, "quest.deleted", { quest });
  await tx.quest.delete({ where: { id: quest.id } });
});

/** Someone else posted these, so they go back on the board. */
export const QUESTS_WON_BY_PLAYS = removalOf(
  "quest wins from their plays",
  "winLoggedById",
  async (tx, services, { id, takerId }) => {
    const quest = await tx.quest.update({ where: { id }, data: { ...UNTAKEN, finishedAt: null, winLoggedById: null } });
    await recordEvent(tx, services, "quest.changed", { quest, step: "released", takerId });
  },
);
