import { Args, Ctx, Mutation, Resolver } from "type-graphql";
import type { Match } from "../../domain/arcade/match-reads.ts";
import { makeMove, startAdventure } from "../../domain/arcade/turns.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { GameMove, TextArg } from "../../graphql/decorators.ts";
import { MatchSettingArgs, TurnArgs } from "../arcade/match.input.ts";
import { MatchType } from "../arcade/match.type.ts";

@Resolver()
export class AdventureResolver {
  @Mutation(() => MatchType, { description: "Starts a text adventure for the caller." })
  startAdventure(
    @Ctx("scope") scope: Scope,
    @TextArg("characterName", "What the adventurer is called, up to 60 characters.") characterName: string,
    @Args(() => MatchSettingArgs) setting: MatchSettingArgs,
  ): Promise<Match> {
    return startAdventure(scope, characterName, setting);
  }

  @GameMove()
  @Mutation(() => MatchType, { description: "Takes one of the view's choices. For the match's player." })
  chooseInAdventure(
    @Ctx("scope") scope: Scope,
    @Args(() => TurnArgs) turn: TurnArgs,
    @TextArg("choiceKey", "The choice's `key`.") choiceKey: string,
  ): Promise<Match> {
    return makeMove(scope, "ADVENTURE", turn, choiceKey);
  }
}
