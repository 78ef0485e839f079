import type { z } from "zod";
import { parseId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Quest } from "../../db/generated/client.ts";
import type { QuestStatus } from "../../db/generated/enums.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { questFilter, type QuestOrder } from "./quest-fields.ts";
import { activeQuestByTakerId, pageOfQuests, questById } from "./quests.loaders.ts";

export type { Quest, QuestStatus };
export type { QuestProof } from "../../db/generated/enums.ts";

export function findQuest(scope: Scope, id: string): Promise<Quest | null> {
  return questById(scope, parseId("Quest", id));
}

export async function viewerCanTake(scope: Scope, quest: Quest): Promise<boolean> {
  const { id } = actorOf(scope);
  return quest.status === "AVAILABLE" && quest.authorId !== id && (await activeQuestByTakerId(scope, id)) === null;
}

export function canManageQuest(player: Player, quest: Quest): boolean {
  return isOwnerOrAdmin(player, quest.authorId);
}

type OrderedPage = PageArgs & { orderBy: QuestOrder };

export function listQuests(
  scope: Scope,
  args: OrderedPage & { filter?: z.input<typeof questFilter> | null },
): Promise<Page<Quest>> {
  return pageOfQuests(
    scope,
    { filter: parseInput(questFilter, args.filter ?? {}), orderBy: args.orderBy, byOthers: false },
    args,
  );
}

export function listAvailableQuests(
  scope: Scope,
  args: OrderedPage & { regionId?: string | null },
): Promise<Page<Quest>> {
  const filter = parseInput(questFilter, { regionId: args.regionId, status: "AVAILABLE" });
  return pageOfQuests(scope, { filter, orderBy: args.orderBy, byOthers: true }, args);
}
