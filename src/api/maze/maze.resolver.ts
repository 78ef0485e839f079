import { Arg, Args, Ctx, Mutation, Resolver } from "type-graphql";
import type { Match } from "../../domain/arcade/match-reads.ts";
import { makeMove, startMatch } from "../../domain/arcade/turns.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { MazeMove } from "../../engines/maze/maze.ts";
import { GameMove } from "../../graphql/decorators.ts";
import { MatchSettingArgs, TurnArgs } from "../arcade/match.input.ts";
import { MatchType } from "../arcade/match.type.ts";
import { MazeMoveEnum } from "./maze.type.ts";

@Resolver()
export class MazeResolver {
  @Mutation(() => MatchType, { description: "Starts a maze for the caller." })
  startMaze(@Ctx("scope") scope: Scope, @Args(() => MatchSettingArgs) setting: MatchSettingArgs): Promise<Match> {
    return startMatch(scope, "MAZE", setting);
  }

  @GameMove()
  @Mutation(() => MatchType, { description: "Plays one turn of a maze. For the match's player." })
  moveInMaze(
    @Ctx("scope") scope: Scope,
    @Args(() => TurnArgs) turn: TurnArgs,
    @Arg("move", () => MazeMoveEnum, { description: "What to do." }) move: MazeMove,
  ): Promise<Match> {
    return makeMove(scope, "MAZE", turn, move);
  }
}
