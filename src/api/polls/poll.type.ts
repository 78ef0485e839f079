import { Field, ID, ObjectType } from "type-graphql";
import type { Answer, Poll, PollOption, Vote } from "../../domain/polls/poll-reads.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

export const AnswerEnum = enumType<Answer>("Answer", "What a member says to one option of a poll.", {
  YES: "They would come, and are seated or queued if it is chosen.",
  MAYBE: "They might come.",
  NO: "They would not come.",
});

@ObjectType("Vote", { description: "One member's answer to one option." })
export class VoteType implements OnlyFieldsOf<Vote, VoteType> {
  @Field(() => AnswerEnum, { description: "What they say." })
  answer!: Answer;
}

@ObjectType("PollOption", { description: "A time, a game or both, for members to vote on." })
export class PollOptionType implements OnlyFieldsOf<PollOption, PollOptionType> {
  @Field(() => ID, { description: "The option's id." })
  id!: number;

  @Field(() => DateTime, { nullable: true, description: "The time that it offers." })
  startsAt!: Date | null;
}

@ObjectType("Poll", { implements: NodeInterface, description: "A question of when to play, or what." })
export class PollType implements OnlyFieldsOf<Poll, PollType> {
  @Field(() => ID, { description: "The poll's id." })
  id!: number;

  @Field(() => String, { description: "What it asks." })
  title!: string;

  @Field(() => DateTime, { nullable: true, description: "When the voting ends by itself. That chooses nothing." })
  closesAt!: Date | null;

  @Field(() => DateTime, { description: "When it was opened." })
  createdAt!: Date;
}

export const PollConnection = connectionOf("Poll", PollType);
