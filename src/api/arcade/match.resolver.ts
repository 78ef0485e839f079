import { Arg, Args, Ctx, Extensions, FieldResolver, Float, Int, Mutation, Query, Resolver, Root } from "type-graphql";
import { playersByMatchId } from "../../domain/arcade/arcade.loaders.ts";
import { abandonMatch, secondsToStart } from "../../domain/arcade/match-lifecycle.ts";
import { countWinners, findMatch, listMatches, winnersOfMatch, type Match } from "../../domain/arcade/match-reads.ts";
import { viewOfMatch, type MatchView } from "../../domain/arcade/replay.ts";
import { visibleScenario, type Scenario } from "../../domain/arcade/scenario-reads.ts";
import { watchMatch } from "../../domain/arcade/watch-match.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { MatchesArgs } from "./match.input.ts";
import { MatchConnection, MatchType, MatchViewUnion } from "./match.type.ts";
import { ScenarioType } from "./scenario.type.ts";

@Resolver(() => MatchType)
export class MatchResolver {
  @Query(() => MatchType, { nullable: true, description: "One match." })
  match(@Ctx("scope") scope: Scope, @IdArg("The match's id.") id: string): Promise<Match | null> {
    return findMatch(scope, id);
  }

  @Query(() => MatchConnection, { description: "The matches that the caller may watch, newest first." })
  matches(@Ctx("scope") scope: Scope, @Args(() => MatchesArgs) args: MatchesArgs): Promise<Page<Match>> {
    return listMatches(scope, args);
  }

  @Mutation(() => MatchType, {
    description: "Gives up a running match. For its sole player, its session's hosts or an admin.",
  })
  abandonMatch(@Ctx("scope") scope: Scope, @IdArg("The match's id.") id: string): Promise<Match> {
    return abandonMatch(scope, id);
  }

  @WatchSubscription<{ id: string }>(MatchType, {
    nullable: true,
    description:
      "One match, at once and after each turn-based move. It ends with the match, or with a null once that is hidden.",
    watch: (scope, { id }) => watchMatch(scope, id),
  })
  matchChanged(@Root() match: Match | null, @IdArg("The match's id.") _id: string): Match | null {
    return match;
  }

  @FieldResolver(() => Float, { description: "What is left of its countdown, by the server's clock." })
  secondsToStart(@Ctx("scope") scope: Scope, @Root() match: Match): number {
    return secondsToStart(match, scope.clock());
  }

  @FieldResolver(() => GameType, { description: "Its game in the catalogue." })
  game(@Ctx("scope") scope: Scope, @Root() match: Match): Promise<Game | null> {
    return gameById(scope, match.gameId);
  }

  @FieldResolver(() => ScenarioType, { nullable: true, description: "Its maze or world, unless that was deleted." })
  scenario(@Ctx("scope") scope: Scope, @Root() match: Match): Promise<Scenario | null> {
    return visibleScenario(scope, match.scenarioId);
  }

  @FieldResolver(() => SessionType, { nullable: true, description: "Where it is played, if the caller can see that." })
  session(@Ctx("scope") scope: Scope, @Root() match: Match): Promise<Session | null> {
    return visibleSession(scope, match.sessionId);
  }

  @FieldResolver(() => [PlayerType], { description: "Who plays it." })
  players(@Ctx("scope") scope: Scope, @Root() match: Match): Promise<Player[]> {
    return playersByMatchId(scope, match.id);
  }

  @FieldResolver(() => [PlayerType], {
    description: "Who won it, apart from deleted accounts. Empty until it is finished, and if no one did.",
  })
  winners(@Ctx("scope") scope: Scope, @Root() match: Match): Promise<Player[]> {
    return winnersOfMatch(scope, match.id);
  }

  @FieldResolver(() => Int, { description: "How many won it, including those whose accounts are deleted." })
  winnerCount(@Ctx("scope") scope: Scope, @Root() match: Match): Promise<number> {
    return countWinners(scope, match);
  }

  @Extensions({ weight: 200, argumentWeights: { turn: 2000 } })
  @FieldResolver(() => MatchViewUnion, {
    description: "What may be seen of it. Costs 200, and 2,000 more with `turn`.",
  })
  view(
    @Ctx("scope") scope: Scope,
    @Root() match: Match,
    @Arg("turn", () => Int, { nullable: true, description: "From 0 to the match's `turn`; now, when omitted." })
    turn?: number | null,
  ): Promise<MatchView> {
    return viewOfMatch(scope, match, turn);
  }
}

@Resolver(() => SessionType)
export class SessionMatchesResolver {
  @FieldResolver(() => MatchConnection, { description: "The matches played in it, newest first." })
  matches(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Match>> {
    return listMatches(scope, args, session.id);
  }
}
