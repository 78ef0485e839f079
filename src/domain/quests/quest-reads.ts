import { z } from "zod";
import { parseId } from "../../common/id.ts";
import { between, optionalId, parseInput } from "../../common/input.ts";
import type { Quest } from "../../db/generated/client.ts";
import { QuestStatus } from "../../db/generated/enums.ts";
import { allOf, given, sql } from "../../db/sql.ts";
import { alignRows, batched, rowsById } from "../core/batched.ts";
import { contains, hasAny, textFilter } from "../core/filters.ts";
import { type Page, type PageArgs, paged } from "../core/paged.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";

export type { Quest, QuestStatus };
export type { QuestProof } from "../../db/generated/enums.ts";
export type QuestOrder = "OLDEST" | "NEWEST";

export const questById = rowsById<Quest>("quests");

export function findQuest(scope: Scope, id: string): Promise<Quest | null> {
  return questById(scope, parseId(id));
}

export const currentQuestOf = batched<number, Quest | null>(async ({ db }, playerIds) => {
  const rows = await db.client.$queryRaw<
    Quest[]
  >`SELECT * FROM quests WHERE "takerId" = ANY(${playerIds}::int[]) AND status = 'ACTIVE'`;
  return alignRows<number | null, Quest>(playerIds, rows, (quest) => quest.takerId);
});

export async function viewerCanTake(scope: Scope, quest: Quest): Promise<boolean> {
  const { id } = actorOf(scope);
  return quest.status === "AVAILABLE" && quest.authorId !== id && (await currentQuestOf(scope, id)) === null;
}

export function canManageQuest(player: Player, quest: Quest): boolean {
  return isOwnerOrAdmin(player, quest.authorId);
}

const questFilter = z.object({
  regionId: optionalId,
  status: z.enum(QuestStatus).nullish(),
  authorId: optionalId,
  takerId: optionalId,
  gameId: optionalId,
  rank: between(0, 4).nullish(),
  awaitsReview: z.boolean().nullish(),
  search: textFilter,
});

type OrderedPage = PageArgs & { orderBy: QuestOrder };

const quests = paged<Quest, { filter: z.output<typeof questFilter>; orderBy: QuestOrder; byOthers: boolean }>({
  isPerViewer: true,
  rows: ({ filter, byOthers }) =>
    sql`SELECT * FROM quests WHERE ${allOf(
      byOthers && sql`"authorId" <> key.viewer`,
      given(filter.regionId, (id) => sql`"regionId" = ${id}`),
      given(filter.status, (status) => sql`status = ${status}::quest_status`),
      given(filter.authorId, (id) => sql`"authorId" = ${id}`),
      given(filter.takerId, (id) => sql`"takerId" = ${id}`),
      given(filter.gameId, (id) => sql`"gameId" = ${id}`),
      given(filter.rank, (rank) => sql`rank = ${rank}`),
      given(filter.awaitsReview, (awaits) =>
        awaits ? sql`"awaitsReview" AND status = 'ACTIVE'` : sql`NOT "awaitsReview"`,
      ),
      contains(filter.search, `"textSearch"`),
    )}`,
  needsOwnPlan: ({ filter }) => hasAny(filter),
  order: ({ orderBy }) => ({
    name: `${orderBy} quests`,
    direction: orderBy === "OLDEST" ? "ASC" : "DESC",
    keys: [["id", "int"]],
  }),
});

export function listQuests(
  scope: Scope,
  args: OrderedPage & { filter?: z.input<typeof questFilter> | null },
): Promise<Page<Quest>> {
  return quests(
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
  return quests(scope, { filter, orderBy: args.orderBy, byOthers: true }, args);
}
