import { Arg, Ctx, FieldResolver, Mutation, Resolver } from "type-graphql";
import { blockedPlayers, setBlocked } from "../../domain/blocks/blocks.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Account } from "../../domain/players/account-overview.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { AccountType } from "../players/account.type.ts";
import { PlayerType } from "../players/player.type.ts";

@Resolver(() => AccountType)
export class BlockResolver {
  @Mutation(() => AccountType, {
    description:
      "Keeps a member from seating, naming, joining or notifying the caller, or lets them again. They are not told.",
  })
  setBlocked(
    @Ctx("scope") scope: Scope,
    @IdArg("The other member's id.", "playerId") playerId: string,
    @Arg("isBlocked", () => Boolean, { description: "False lifts it." }) isBlocked: boolean,
  ): Promise<Account> {
    return setBlocked(scope, playerId, isBlocked);
  }

  @FieldResolver(() => [PlayerType], { description: "Those whom they have blocked, at most 500, in order of name." })
  blockedPlayers(@Ctx("scope") scope: Scope): Promise<Player[]> {
    return blockedPlayers(scope);
  }
}
