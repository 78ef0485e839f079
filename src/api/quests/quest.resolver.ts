import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { postQuest } from "../../domain/quests/post-quest.ts";
import { findQuest, listAvailableQuests, listQuests, type Quest } from "../../domain/quests/quest-reads.ts";
import {
  declineQuest,
  deleteQuest,
  finishQuest,
  releaseQuest,
  reviewQuest,
  takeQuest,
  type QuestOutcome,
} from "../../domain/quests/quest-steps.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { AvailableQuestsArgs, PostQuestInput, QuestsArgs } from "./quest.input.ts";
import { QuestConnection, QuestPayload, QuestType } from "./quest.type.ts";

@Resolver()
export class QuestResolver {
  @Query(() => QuestType, { nullable: true, description: "One quest." })
  quest(@Ctx("scope") scope: Scope, @IdArg("The quest's id.") id: string): Promise<Quest | null> {
    return findQuest(scope, id);
  }

  @Query(() => QuestConnection, { description: "Quests of every status and author." })
  quests(@Ctx("scope") scope: Scope, @Args(() => QuestsArgs) args: QuestsArgs): Promise<Page<Quest>> {
    return listQuests(scope, args);
  }

  @Query(() => QuestConnection, { description: "The caller's board: what others have posted and no one holds." })
  availableQuests(
    @Ctx("scope") scope: Scope,
    @Args(() => AvailableQuestsArgs) args: AvailableQuestsArgs,
  ): Promise<Page<Quest>> {
    return listAvailableQuests(scope, args);
  }

  @Mutation(() => QuestType, { description: "Posts a quest at the caller's present rank." })
  postQuest(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => PostQuestInput, { description: "The quest." }) input: PostQuestInput,
  ): Promise<Quest> {
    return postQuest(scope, input);
  }

  @Mutation(() => QuestPayload, {
    description: "Takes another player's available quest. A player holds one at a time.",
  })
  takeQuest(@Ctx("scope") scope: Scope, @IdArg("The quest's id.") id: string): Promise<QuestOutcome> {
    return takeQuest(scope, id);
  }

  @Mutation(() => QuestPayload, { description: "Puts the caller's quest back on the board, at no cost." })
  declineQuest(@Ctx("scope") scope: Scope, @IdArg("The quest's id.") id: string): Promise<QuestOutcome> {
    return declineQuest(scope, id);
  }

  @Mutation(() => QuestPayload, {
    description: "Hands in the caller's quest. An HONOR quest pays now, and an APPROVAL one after its review.",
  })
  finishQuest(@Ctx("scope") scope: Scope, @IdArg("The quest's id.") id: string): Promise<QuestOutcome> {
    return finishQuest(scope, id);
  }

  @Mutation(() => QuestPayload, {
    description: "Judges a quest that was handed in. For its author or an admin, unless they hold it.",
  })
  reviewQuest(
    @Ctx("scope") scope: Scope,
    @IdArg("The quest's id.") id: string,
    @Arg("approve", () => Boolean, { description: "True pays the taker; false lets them try again." }) approve: boolean,
  ): Promise<QuestOutcome> {
    return reviewQuest(scope, id, approve);
  }

  @Mutation(() => QuestPayload, {
    description: "Puts a quest back on the board when its taker has gone quiet. For its author or an admin.",
  })
  releaseQuest(@Ctx("scope") scope: Scope, @IdArg("The quest's id.") id: string): Promise<QuestOutcome> {
    return releaseQuest(scope, id);
  }

  @Mutation(() => ID, {
    description: "Deletes an unfinished quest, even a taken one, and returns its id. For its author or an admin.",
  })
  deleteQuest(@Ctx("scope") scope: Scope, @IdArg("The quest's id.") id: string): Promise<number> {
    return deleteQuest(scope, id);
  }
}
