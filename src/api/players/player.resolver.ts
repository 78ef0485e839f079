import { Args, Ctx, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import {
  findPlayer,
  findPlayerByUsername,
  listPlayers,
  visibleEmail,
  type Player,
} from "../../domain/players/player-reads.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg, TextArg } from "../../graphql/decorators.ts";
import { Public, refuseBadToken } from "../../graphql/guard.ts";
import { PlayersArgs } from "./player.input.ts";
import { PlayerConnection, PlayerType } from "./player.type.ts";

@Resolver(() => PlayerType)
export class PlayerResolver {
  @Public()
  @Query(() => PlayerType, {
    nullable: true,
    description: "Public. The caller: null with no token, and an error with a bad one.",
  })
  me(@Ctx() context: Context): Player | null {
    refuseBadToken(context);
    return context.caller?.player ?? null;
  }

  @Query(() => PlayerType, { nullable: true, description: "One player." })
  player(@Ctx("scope") scope: Scope, @IdArg("The player's id.") id: string): Promise<Player | null> {
    return findPlayer(scope, id);
  }

  @Query(() => PlayerType, { nullable: true, description: "The player who has this username." })
  playerByUsername(
    @Ctx("scope") scope: Scope,
    @TextArg("username", "The whole username, in any case.") username: string,
  ): Promise<Player | null> {
    return findPlayerByUsername(scope, username);
  }

  @Query(() => PlayerConnection, { description: "The members, in order of username." })
  players(@Ctx("scope") scope: Scope, @Args(() => PlayersArgs) args: PlayersArgs): Promise<Page<Player>> {
    return listPlayers(scope, args);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: "Shown to the player and to admins; to others only if `showsEmail`.",
  })
  email(@Ctx("scope") scope: Scope, @Root() player: Player): string | null {
    return visibleEmail(scope, player);
  }
}
