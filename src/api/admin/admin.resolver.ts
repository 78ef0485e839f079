import { Arg, Authorized, Ctx, ID, Mutation, Resolver } from "type-graphql";
import { deletePlayer, updatePlayer } from "../../domain/admin/manage-accounts.ts";
import { createPasswordReset } from "../../domain/admin/password-reset.ts";
import { setRole, setSuspended } from "../../domain/admin/roles-and-suspension.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player, Role } from "../../domain/players/player-reads.ts";
import { FlagArg, IdArg, OptionalTextArg, Secret } from "../../graphql/decorators.ts";
import { PlayerType, RoleEnum } from "../players/player.type.ts";
import { UpdatePlayerInput } from "./admin.input.ts";

const REMOVE_CONTENT = "Also removes for good what `removableContent` counts.";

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
    @OptionalTextArg("reason", "They read it when they try to log in. Up to 500 characters.")
    reason: string | null | undefined,
    @FlagArg("removeContent", REMOVE_CONTENT) removeContent: boolean,
  ): Promise<Player> {
    return setSuspended(scope, playerId, suspended, { reason, removeContent });
  }

  @Authorized("ADMIN")
  @Mutation(() => PlayerType, { description: "Admin. Gives a player another username, name or both." })
  renamePlayer(
    @Ctx("scope") scope: Scope,
    @IdArg("The player's id.", "playerId") playerId: string,
    @OptionalTextArg("username", "Under the same rules as at sign-up.") username?: string | null,
    @OptionalTextArg("name", "The name to show, up to 100 characters.") name?: string | null,
  ): Promise<Player> {
    return updatePlayer(scope, playerId, { username, name });
  }

  @Authorized("ADMIN")
  @Mutation(() => PlayerType, { description: "Admin. Makes several changes to a player: all of them, or none." })
  updatePlayer(
    @Ctx("scope") scope: Scope,
    @IdArg("The player's id.", "playerId") playerId: string,
    @Arg("input", () => UpdatePlayerInput, { description: "What to change." }) input: UpdatePlayerInput,
  ): Promise<Player> {
    return updatePlayer(scope, playerId, input);
  }

  @Authorized("ADMIN")
  @Mutation(() => ID, { description: "Admin. Does what `deleteAccount` does to another player, and returns their id." })
  deletePlayer(
    @Ctx("scope") scope: Scope,
    @IdArg("The player's id.", "playerId") playerId: string,
    @FlagArg("removeContent", REMOVE_CONTENT) removeContent: boolean,
  ): Promise<number> {
    return deletePlayer(scope, playerId, removeContent);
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
