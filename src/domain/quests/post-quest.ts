import { z } from "zod";
import { badInput, conflict, forbidden } from "../../common/errors.ts";
import { searchKey } from "../../common/fold.ts";
import { filled, line, paragraphs, parseInput } from "../../common/input.ts";
import type { Quest } from "../../db/generated/client.ts";
import { QuestProof } from "../../db/generated/enums.ts";
import { act } from "../core/act.ts";
import { isAdmin, type Scope } from "../core/scope.ts";
import { lockGame } from "../games/game-reads.ts";
import { lockRegion } from "../regions/regions.ts";
import { rankOf } from "../scores/rank.ts";
import { announceQuest } from "../webhooks/announce.ts";

const MAX_UNFINISHED = 500;

const newQuest = z.object({
  regionId: z.string(),
  name: filled(line(150)),
  description: filled(paragraphs(5000)),
  proof: z.enum(QuestProof).default("HONOR"),
  gameId: z.string().nullish(),
});

export function postQuest(scope: Scope, input: z.input<typeof newQuest>): Promise<Quest> {
  const { regionId, gameId, name, description, proof } = parseInput(newQuest, input);
  const { onlyAdminsPostQuests, questRewards } = scope.settings;
  return act(scope, async (tx, actor) => {
    if (onlyAdminsPostQuests && !isAdmin(actor)) throw forbidden("In this community only admins post quests.");
    const region = await lockRegion(tx, regionId, "KEY SHARE");
    const game = typeof gameId === "string" ? await lockGame(tx, gameId) : null;
    if (proof === "MATCH_WIN" && !game?.engine)
      throw badInput("gameId", "must be a built-in game when the proof is MATCH_WIN");
    if ((await tx.quest.count({ where: { authorId: actor.id, status: { not: "FINISHED" } } })) >= MAX_UNFINISHED) {
      throw conflict(`You have posted ${MAX_UNFINISHED} quests that are not finished. Delete one first.`);
    }
    const rank = rankOf(actor.score);
    const quest = await tx.quest.create({
      data: {
        name,
        description,
        textSearch: `${searchKey(name)} ${searchKey(description)}`,
        proof,
        regionId: region.id,
        gameId: game?.id ?? null,
        authorId: actor.id,
        status: "AVAILABLE",
        rank,
        reward: questRewards[rank] ?? 0,
        createdAt: scope.clock(),
      },
    });
    await announceQuest(tx, scope, quest, region);
    return quest;
  });
}
