import type { Transaction } from "../../db/database.ts";
import type { Quest } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/scope.ts";
import { tellAbout, UNTAKEN } from "./quest-steps.ts";

/** A deleted player's unfinished quests go, and the one that they held is free again. Finished ones stay. */
export async function withdrawFromQuests(tx: Transaction, { id }: Player, services: Services): Promise<void> {
  const quests = await tx.$queryRaw<Quest[]>`
    SELECT * FROM quests WHERE ("authorId" = ${id} OR "takerId" = ${id}) AND status <> 'FINISHED' ORDER BY id FOR UPDATE`;
  for (const quest of quests) {
    await tellAbout(tx, services, quest, quest.authorId === id ? "was deleted" : "is back on the board", id);
  }
  await tx.quest.deleteMany({ where: { authorId: id, status: { not: "FINISHED" } } });
  await tx.quest.updateMany({ where: { takerId: id, status: "ACTIVE" }, data: UNTAKEN });
}
