import type { Quest } from "../../db/generated/client.ts";
import { alignRows } from "../core/batching.ts";
import { createIdLoader, createLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { questList } from "./quests.sql.ts";

export const questById = createIdLoader((db, ids) => db.client.quest.findMany({ where: { id: { in: ids } } }));

export const activeQuestByTakerId = createLoader<number, Quest | null>(async ({ db }, takerIds) => {
  const quests = await db.client.quest.findMany({ where: { takerId: { in: takerIds }, status: "ACTIVE" } });
  return alignRows<number | null, Quest>(takerIds, quests, ({ takerId }) => takerId);
});

export const pageOfQuests = createPageLoader(questList);
