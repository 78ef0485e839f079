import { Ctx, Extensions, FieldResolver, Int, Resolver, Root } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import {
  chosenOption,
  closingTimeOf,
  countAnswers,
  hasPassed,
  isClosedNow,
  noVotersInSession,
  pollsOfSession,
  viewerAnswer,
  viewerCanManagePoll,
  viewerCanVote,
  type Answer,
  type Poll,
  type PollOption,
  type Vote,
} from "../../domain/polls/poll-reads.ts";
import { optionsByPollId, votesByOptionId } from "../../domain/polls/polls.loaders.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { AnswerEnum, PollOptionType, PollType, VoteType } from "./poll.type.ts";

@Resolver(() => PollType)
export class PollFieldsResolver {
  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Who opened it; null once their account is deleted.",
  })
  author(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<Player | null> {
    return playerById(scope, poll.authorId);
  }

  @Extensions({ listSize: 25 })
  @FieldResolver(() => [PollOptionType], { description: "What it offers, in the order given." })
  options(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<PollOption[]> {
    return optionsByPollId(scope, poll.id);
  }

  @FieldResolver(() => Boolean, {
    description:
      "Whether the voting has ended, by `closePoll` or at `closesAt`, or its session is cancelled or has ended.",
  })
  isClosed(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<boolean> {
    return isClosedNow(scope, poll);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: "When the voting ended. Null while it is open, or closed only because its session is cancelled.",
  })
  closedAt(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<Date | null> {
    return closingTimeOf(scope, poll);
  }

  @FieldResolver(() => PollOptionType, { nullable: true, description: "The option that it was closed on." })
  chosen(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<PollOption | null> {
    return chosenOption(scope, poll);
  }

  @FieldResolver(() => SessionType, {
    nullable: true,
    description: "The one that it was opened for, or that closing it made, while the caller can see it.",
  })
  session(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<Session | null> {
    return visibleSession(scope, poll.sessionId ?? poll.madeSessionId);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether it was opened for `session`, which closing on an option then updates.",
  })
  isForSession(@Root() poll: Poll): boolean {
    return poll.sessionId !== null;
  }

  @FieldResolver(() => Boolean, {
    description:
      "Whether the caller may change its options, and close, reopen and delete it: as an admin, as a host of the session that it was opened for, or else as its author.",
  })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<boolean> {
    return viewerCanManagePoll(scope, poll);
  }

  @FieldResolver(() => Boolean, {
    description: "False once it is closed, and for a caller who was removed from its session.",
  })
  viewerCanVote(@Ctx("scope") scope: Scope, @Root() poll: Poll): Promise<boolean> {
    return viewerCanVote(scope, poll);
  }
}

@Resolver(() => PollOptionType)
export class PollOptionResolver {
  @FieldResolver(() => GameType, { nullable: true, description: "The game that it offers." })
  game(@Ctx("scope") scope: Scope, @Root() option: PollOption): Promise<Game | null> {
    return gameById(scope, option.gameId);
  }

  @FieldResolver(() => Boolean, { description: "Whether its time has passed, so that it takes no votes." })
  hasPassed(@Ctx("scope") scope: Scope, @Root() option: PollOption): boolean {
    return hasPassed(option, scope.clock());
  }

  @FieldResolver(() => [PlayerType], {
    description: "Those who say no, and have a seat or a position in line in the session that the poll was opened for.",
  })
  noVotersInSession(@Ctx("scope") scope: Scope, @Root() option: PollOption): Promise<Player[]> {
    return noVotersInSession(scope, option);
  }

  @FieldResolver(() => Int, { description: "How many say yes." })
  yes(@Ctx("scope") scope: Scope, @Root() option: PollOption): Promise<number> {
    return countAnswers(scope, option, "YES");
  }

  @FieldResolver(() => Int, { description: "How many say maybe." })
  maybe(@Ctx("scope") scope: Scope, @Root() option: PollOption): Promise<number> {
    return countAnswers(scope, option, "MAYBE");
  }

  @FieldResolver(() => Int, { description: "How many say no." })
  no(@Ctx("scope") scope: Scope, @Root() option: PollOption): Promise<number> {
    return countAnswers(scope, option, "NO");
  }

  @FieldResolver(() => [VoteType], { description: "Its votes, in the order in which they were given." })
  votes(@Ctx("scope") scope: Scope, @Root() option: PollOption): Promise<Vote[]> {
    return votesByOptionId(scope, option.id);
  }

  @FieldResolver(() => AnswerEnum, { nullable: true, description: "The caller's answer, if they have given one." })
  viewerAnswer(@Ctx("scope") scope: Scope, @Root() option: PollOption): Promise<Answer | null> {
    return viewerAnswer(scope, option);
  }
}

@Resolver(() => VoteType)
export class VoteResolver {
  @FieldResolver(() => PlayerType, { description: "Who gave it." })
  player(@Ctx("scope") scope: Scope, @Root() vote: Vote): Promise<Player | null> {
    return playerById(scope, vote.playerId);
  }
}

@Resolver(() => SessionType)
export class SessionPollsResolver {
  @FieldResolver(() => [PollType], {
    description: "The polls that were opened for it, and the one that made it. An invite code alone shows none.",
  })
  polls(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Poll[]> {
    return pollsOfSession(scope, session);
  }
}
