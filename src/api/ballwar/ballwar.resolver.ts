import { Arg, Ctx, Extensions, Float, Mutation, Resolver, Root } from "type-graphql";
import type { Match } from "../../domain/arcade/match-reads.ts";
import { addBalls, startBallWar, steer, switchBehaviors } from "../../domain/ballwar/round-actions.ts";
import { watchFrames } from "../../domain/ballwar/watch-frames.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { BallWarView } from "../../engines/ballwar/ballwar.ts";
import type { BallBehavior } from "../../engines/ballwar/settings.ts";
import { MatchType } from "../arcade/match.type.ts";
import { GameMove, IdArg } from "../core/decorators.ts";
import { WatchSubscription } from "../core/watch-subscription.ts";
import { BallRecipeInput, BallWarInput } from "./ballwar.input.ts";
import { BallBehaviorEnum, BallWarViewType } from "./ballwar.type.ts";

const MatchIdArg = (): ReturnType<typeof IdArg> => IdArg("The round's match id.", "matchId");

@Resolver()
export class BallWarResolver {
  @Mutation(() => MatchType, {
    description: "Starts a round at once, for everyone seated in a session. For its owner, or an admin.",
  })
  startBallWar(
    @Ctx("scope") scope: Scope,
    @IdArg("A session with 1 to 8 players.", "sessionId") sessionId: string,
    @Arg("input", () => BallWarInput, { nullable: true, description: "The defaults, when omitted." })
    input?: BallWarInput | null,
  ): Promise<Match> {
    return startBallWar(scope, sessionId, input);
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
    description: "Drops in as many of these balls as fit. For the session's owner. The round then counts for no quest.",
  })
  addBallsInBallWar(
    @Ctx("scope") scope: Scope,
    @MatchIdArg() matchId: string,
    @Arg("recipe", () => BallRecipeInput, { description: "The balls." }) recipe: BallRecipeInput,
  ): Promise<boolean> {
    return addBalls(scope, matchId, recipe);
  }

  @Mutation(() => Boolean, {
    description: "Changes what all SWITCHER balls do. For the session's owner. The round then counts for no quest.",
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
