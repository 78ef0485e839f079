import { Arg, Ctx, Extensions, FieldResolver, Float, Mutation, Resolver, Root } from "type-graphql";
import type { Match } from "../../domain/arcade/match-reads.ts";
import {
  addBalls,
  settingsOfRound,
  startBallWar,
  startBallWarAlone,
  steer,
  switchBehaviors,
} from "../../domain/ballwar/round-actions.ts";
import { watchCurrentRound } from "../../domain/ballwar/watch-current-round.ts";
import { watchFrames } from "../../domain/ballwar/watch-frames.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { BallWarView } from "../../engines/ballwar/ballwar.ts";
import type { BallBehavior } from "../../engines/ballwar/settings.ts";
import { GameMove, IdArg } from "../../graphql/decorators.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { MatchType } from "../arcade/match.type.ts";
import { BallRecipeInput, BallWarInput } from "./ballwar.input.ts";
import { BallBehaviorEnum, BallWarSettings, BallWarViewType } from "./ballwar.type.ts";

const MatchIdArg = (): ReturnType<typeof IdArg> => IdArg("The round's match id.", "matchId");

const SettingsArg = (): ReturnType<typeof Arg> =>
  Arg("input", () => BallWarInput, { nullable: true, description: "The defaults, when omitted." });

@Resolver(() => MatchType)
export class BallWarResolver {
  @Mutation(() => MatchType, {
    description: "Starts a round for everyone seated in a session. For its owner, or an admin.",
  })
  startBallWar(
    @Ctx("scope") scope: Scope,
    @IdArg("A session with 1 to 8 players.", "sessionId") sessionId: string,
    @SettingsArg() input?: BallWarInput | null,
  ): Promise<Match> {
    return startBallWar(scope, sessionId, input);
  }

  @Mutation(() => MatchType, { description: "Starts a round for the caller alone, in no session." })
  startBallWarAlone(@Ctx("scope") scope: Scope, @SettingsArg() input?: BallWarInput | null): Promise<Match> {
    return startBallWarAlone(scope, input);
  }

  @FieldResolver(() => BallWarSettings, { nullable: true, description: "Null for a match of another game." })
  ballWarSettings(@Root() match: Match): BallWarSettings | null {
    return settingsOfRound(match);
  }

  @WatchSubscription(MatchType, {
    nullable: true,
    description: "The round of BallWar that the caller plays in, or null: at once, and as their rounds begin and end.",
    watch: watchCurrentRound,
  })
  currentRound(@Root() match: Match | null): Match | null {
    return match;
  }

  @GameMove()
  @Mutation(() => Boolean, { description: "Sets the caller's thrust, from the next tick until the next call." })
  steerInBallWar(
    @Ctx("scope") scope: Scope,
    @MatchIdArg() matchId: string,
    @Arg("x", () => Float, { description: "From -1, left, to 1, right." }) x: number,
    @Arg("y", () => Float, { description: "From -1, up, to 1, down." }) y: number,
  ): Promise<boolean> {
    return steer(scope, matchId, { x, y });
  }

  @Mutation(() => Boolean, {
    description:
      "Drops in as many of these balls as fit. For the session's owner, or a player alone. The round then counts for no quest.",
  })
  addBallsInBallWar(
    @Ctx("scope") scope: Scope,
    @MatchIdArg() matchId: string,
    @Arg("recipe", () => BallRecipeInput, { description: "The balls." }) recipe: BallRecipeInput,
  ): Promise<boolean> {
    return addBalls(scope, matchId, recipe);
  }

  @Mutation(() => Boolean, {
    description:
      "Changes what all SWITCHER balls do. For the session's owner, or a player alone. The round then counts for no quest.",
  })
  switchInBallWar(
    @Ctx("scope") scope: Scope,
    @MatchIdArg() matchId: string,
    @Arg("behaviors", () => [BallBehaviorEnum], { description: "At least one, none twice, and not SWITCHER." })
    behaviors: BallBehavior[],
  ): Promise<boolean> {
    return switchBehaviors(scope, matchId, { behaviors });
  }

  @Extensions({ maxBeneath: 4000 })
  @WatchSubscription<{ matchId: string }>(BallWarViewType, {
    description:
      "A round, 15 times a second. A slow reader misses frames, but never the last. Its selection may cost 4,000.",
    watch: (scope, { matchId }) => watchFrames(scope, matchId),
  })
  ballWarFrames(@Root() frame: BallWarView, @MatchIdArg() _matchId: string): BallWarView {
    return frame;
  }
}
