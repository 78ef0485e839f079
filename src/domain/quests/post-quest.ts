import type { z } from "zod";
import { badInput, conflict, forbidden } from "../../common/errors.ts";
import { searchKey } from "../../common/fold.ts";
import { parseInput } from "../../common/input.ts";
import type { Quest } from "../../db/generated/client.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import { isAdmin, type Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockGame } from "../games/game-reads.ts";
import { lockRegion } from "../regions/regions.ts";
import { rankOf } from "../scores/rank.ts";
import { newQuest } from "./quest-fields.ts";

const MAX_UNFINISHED = 500;

export const QUESTS: CreationQuota = {
  max: 5000,
  what: "quests",
  count: (tx, authorId) => tx.quest.count({ where: { authorId } }),
};

export function postQuest(scope: Scope, input: z.input<typeof newQuest>): Promise<Quest> {
  const { regionId, gameId, ...fields } = parseInput(newQuest, input);
  const { onlyAdminsPostQuests, questRewards } = scope.settings;
  return inPlayerTransaction(scope, async (tx, actor) => {
    if (onlyAdminsPostQuests && !isAdmin(actor))
      throw forbidden("NOT_ADMIN", "In this community only admins post quests.");
    const region = await lockRegion(tx, regionId, "KEY SHARE");
    const game = typeof gameId === "string" ? await lockGame(tx, gameId) : null;
    if (fields.proof === "MATCH_WIN" && !game?.engine)
      throw badInput("gameId", "must be a built-in game when the proof is MATCH_WIN", "NOT_BUILT_IN");
    if (fields.proof === "RECORDED_WIN" && !game)
      throw badInput("gameId", "must be given when the proof is RECORDED_WIN");
    if ((await tx.quest.count({ where: { authorId: actor.id, status: { not: "FINISHED" } } })) >= MAX_UNFINISHED) {
      throw conflict(
        "LIMIT_REACHED",
        `You have posted ${MAX_UNFINISHED} quests that are not finished. Delete one first.`,
      );
    }
    await refuseOverQuota(tx, QUESTS, actor.id);
    const rank = rankOf(actor.score);
    const quest = await tx.quest.create({
      data: {
        ...fields,
        textSearch: `${searchKey(fields.name)} ${searchKey(fields.description)}`,
        regionId: region.id,
        gameId: game?.id ?? null,
        authorId: actor.id,
        status: "AVAILABLE",
        rank,
        reward: questRewards[rank] ?? 0,
        createdAt: scope.clock(),
      },
    });
    await recordEvent(tx, scope, "quest.posted", { quest });
    return quest;
  });
}
