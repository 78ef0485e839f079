import { ArgsType, Field, ID, InputType } from "type-graphql";
import type { z } from "zod";
import type { newOption, newPoll } from "../../domain/polls/poll-fields.ts";
import type { PollListArgs } from "../../domain/polls/poll-reads.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@InputType({ description: "A time, a game or both." })
export class PollOptionInput implements OnlyFieldsOf<z.input<typeof newOption>, PollOptionInput> {
  @Field(() => DateTime, { nullable: true, description: "When the session would begin." })
  startsAt?: Date | null;

  @Field(() => ID, { nullable: true, description: "What would be played." })
  gameId?: string | null;
}

@InputType({ description: "A new poll." })
export class CreatePollInput implements OnlyFieldsOf<z.input<typeof newPoll>, CreatePollInput> {
  @Field(() => String, { description: "What it asks, up to 200 characters." })
  title!: string;

  @Field(() => [PollOptionInput], { description: "From 1 to 50, each different." })
  options!: PollOptionInput[];

  @Field(() => ID, {
    nullable: true,
    description: "The session that it decides on, which the caller must host. The poll follows its visibility.",
  })
  sessionId?: string | null;

  @Field(() => DateTime, { nullable: true, description: "When the voting ends by itself." })
  closesAt?: Date | null;
}

@ArgsType()
export class PollsArgs extends ConnectionArgs implements OnlyFieldsOf<PollListArgs, PollsArgs> {
  @Field(() => Boolean, { nullable: true, description: "Only those whose voting has, or has not, ended." })
  isClosed?: boolean | null;
}
