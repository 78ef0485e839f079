import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Quest, QuestProof, QuestStatus } from "../../domain/quests/quest-reads.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { LongText } from "../../graphql/decorators.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { PlayerType } from "../players/player.type.ts";

export const QuestStatusEnum = enumType<QuestStatus>("QuestStatus", "How far a quest has come.", {
  AVAILABLE: "No one holds it.",
  ACTIVE: "A player holds it.",
  FINISHED: "It is done and paid.",
});

export const QuestProofEnum = enumType<QuestProof>("QuestProof", "What it takes for a quest to be paid.", {
  HONOR: "The taker says that it is done.",
  APPROVAL: "The taker says so, and the author or an admin agrees.",
  MATCH_WIN: "The taker wins a match of the quest's built-in game.",
  RECORDED_WIN: "The taker wins a play of the quest's game after taking it, and that play is confirmed.",
});

@ObjectType("Quest", {
  implements: NodeInterface,
  description: "A task that one player sets and another does for points.",
})
export class QuestType implements OnlyFieldsOf<Quest, QuestType> {
  @Field(() => ID, { description: "The quest's id." })
  id!: number;

  @Field(() => String, { description: "Its heading." })
  name!: string;

  @LongText()
  @Field(() => String, { description: "What is to be done, as plain text." })
  description!: string;

  @Field(() => QuestStatusEnum, { description: "How far it has come." })
  status!: QuestStatus;

  @Field(() => Int, { description: "The rank that its author had on posting it." })
  rank!: number;

  @Field(() => Int, { description: "The points that it pays, fixed on posting." })
  reward!: number;

  @Field(() => QuestProofEnum, { description: "What it takes to be paid." })
  proof!: QuestProof;

  @Field(() => Boolean, { description: "Whether the taker has handed it in and is waiting for `reviewQuest`." })
  awaitsReview!: boolean;

  @Field(() => DateTime, { description: "When it was posted." })
  createdAt!: Date;

  @Field(() => DateTime, { nullable: true, description: "When its taker took it." })
  takenAt!: Date | null;

  @Field(() => DateTime, { nullable: true, description: "When it was paid." })
  finishedAt!: Date | null;
}

@ObjectType({
  description: "What a step changed. Select both, and a normalised cache updates itself.",
})
export class QuestPayload {
  @Field(() => QuestType, { description: "The quest after the step." })
  quest!: QuestType;

  @Field(() => PlayerType, { description: "Its taker, or the one who was until this step." })
  player!: PlayerType;
}

export const QuestConnection = connectionOf("Quest", QuestType);
