import { Arg, Authorized, Ctx, Mutation, Resolver } from "type-graphql";
import { createPasswordReset } from "../../domain/admin/password-reset.ts";
import { setRole, setSuspended } from "../../domain/admin/roles-and-suspension.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player, Role } from "../../domain/players/player-reads.ts";
import { IdArg, Secret } from "../core/decorators.ts";
import { PlayerType, RoleEnum } from "../players/player.type.ts";

@Resolver()
export class AdminResolver {
  @Authorized("ADMIN")
  @Mutation(() => PlayerType, { description: "Admin. Gives a player a role. The last admin cannot be demoted." })
  setRole(
    @Ctx("scope") scope: Scope,
    @IdArg("Whose role.", "playerId") playerId: string,
    @Arg("role", () => RoleEnum, { description: "The new role." }) role: Role,
  ): Promise<Player> {
    return setRole(scope, playerId, role);
  }

  @Authorized("ADMIN")
  @Mutation(() => PlayerType, {
    description:
      "Admin. Shuts a player out, or lets them back in. Suspension ends their tokens and frees their coming seats. The last admin cannot be suspended.",
  })
  setSuspended(
    @Ctx("scope") scope: Scope,
    @IdArg("The player's id.", "playerId") playerId: string,
    @Arg("suspended", () => Boolean, { description: "False lifts it." }) suspended: boolean,
  ): Promise<Player> {
    return setSuspended(scope, playerId, suspended);
  }

  @Authorized("ADMIN")
  @Secret()
  @Mutation(() => String, {
    description:
      "Admin. A code for `resetPassword` to hand to a player. It works once, for an hour, and ends any earlier one.",
  })
  createPasswordReset(
    @Ctx("scope") scope: Scope,
    @IdArg("Who needs it.", "playerId") playerId: string,
  ): Promise<string> {
    return createPasswordReset(scope, playerId);
  }
}
