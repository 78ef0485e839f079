import { Arg, Args, Ctx, Extensions, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { closePoll } from "../../domain/polls/close-poll.ts";
import { findPoll, listPolls, type Answer, type Poll } from "../../domain/polls/poll-reads.ts";
import { addPollOption, createPoll, deletePoll, deletePollOption, reopenPoll, vote } from "../../domain/polls/polls.ts";
import { watchPoll } from "../../domain/polls/watch-poll.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { CreateSessionInput } from "../sessions/session.input.ts";
import { CreatePollInput, PollOptionInput, PollsArgs } from "./poll.input.ts";
import { AnswerEnum, PollConnection, PollType } from "./poll.type.ts";

const ID_OF_POLL = "The poll's id.";

@Resolver()
export class PollResolver {
  @Query(() => PollType, { nullable: true, description: "One poll." })
  poll(@Ctx("scope") scope: Scope, @IdArg(ID_OF_POLL) id: string): Promise<Poll | null> {
    return findPoll(scope, id);
  }

  @Query(() => PollConnection, { description: "The polls that the caller can see, the newest first." })
  polls(@Ctx("scope") scope: Scope, @Args(() => PollsArgs) args: PollsArgs): Promise<Page<Poll>> {
    return listPolls(scope, args);
  }

  @WatchSubscription<{ id: string }>(PollType, {
    nullable: true,
    description: "One poll, at once and after each change. When it is deleted or hidden, a last null.",
    watch: (scope, { id }) => watchPoll(scope, id),
  })
  pollChanged(@Root() poll: Poll | null, @IdArg(ID_OF_POLL) _id: string): Poll | null {
    return poll;
  }

  @Extensions({ weight: 5000 })
  @Mutation(() => PollType, { description: "Opens a poll. Costs 5,000." })
  createPoll(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => CreatePollInput, { description: "The poll." }) input: CreatePollInput,
  ): Promise<Poll> {
    return createPoll(scope, input);
  }

  @Mutation(() => PollType, { description: "Adds an option to an open poll. For those who manage it." })
  addPollOption(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_POLL, "pollId") pollId: string,
    @Arg("option", () => PollOptionInput, { description: "What to offer." }) option: PollOptionInput,
  ): Promise<Poll> {
    return addPollOption(scope, pollId, { option });
  }

  @Mutation(() => PollType, {
    description: "Deletes an option with its votes, while none has been chosen. For those who manage the poll.",
  })
  deletePollOption(@Ctx("scope") scope: Scope, @IdArg("The option's id.") id: string): Promise<Poll> {
    return deletePollOption(scope, id);
  }

  @Mutation(() => PollType, { description: "Answers one option of an open poll. It is safe to send twice." })
  vote(
    @Ctx("scope") scope: Scope,
    @IdArg("The option's id.", "optionId") optionId: string,
    @Arg("answer", () => AnswerEnum, { nullable: true, description: "Null takes the vote back." })
    answer?: Answer | null,
  ): Promise<Poll> {
    return vote(scope, optionId, answer);
  }

  @Mutation(() => PollType, {
    description:
      "Ends the voting. With an option, it updates the poll's session or makes one, and seats or queues the yes voters in the order of their votes. It is safe to send twice. For those who manage it.",
  })
  closePoll(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_POLL) id: string,
    @Arg("optionId", () => ID, { nullable: true, description: "The option to choose. One can still be chosen later." })
    optionId?: string | null,
    @Arg("session", () => CreateSessionInput, {
      nullable: true,
      description:
        "The session to make, where the poll has none. The option's time and game win over its own. Omit it for a public one with the poll's title and a seat for each yes, at least four.",
    })
    session?: CreateSessionInput | null,
    @Arg("unseatIds", () => [ID], {
      nullable: true,
      description:
        "Those of the option's `noVotersInSession` who are to lose their seat or position in line. Any other id is ignored.",
    })
    unseatIds?: string[] | null,
  ): Promise<Poll> {
    return closePoll(scope, { id, optionId, session, unseatIds });
  }

  @Mutation(() => PollType, {
    description: "Lets the voting go on, while no option has been chosen. For those who manage it.",
  })
  reopenPoll(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_POLL) id: string,
    @Arg("closesAt", () => DateTime, {
      nullable: true,
      description: "A new deadline, or null for none. If it is omitted, one that is still ahead stays.",
    })
    closesAt?: Date | null,
  ): Promise<Poll> {
    return reopenPoll(scope, id, closesAt);
  }

  @Mutation(() => ID, { description: "Deletes a poll and returns its id. For those who manage it." })
  deletePoll(@Ctx("scope") scope: Scope, @IdArg(ID_OF_POLL) id: string): Promise<number> {
    return deletePoll(scope, id);
  }
}
