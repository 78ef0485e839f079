import { Args, type ClassType, Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/paged.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { listSessions } from "../../domain/sessions/session-lists.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { SessionsArgs } from "./session-list.input.ts";
import { SessionConnection } from "./session.type.ts";

function sessionsOf(type: ClassType, of: "game" | "player", description: string): ClassType {
  @Resolver(() => type)
  class SessionsOfResolver {
    @FieldResolver(() => SessionConnection, { description })
    sessions(
      @Ctx("scope") scope: Scope,
      @Root() { id }: { id: number },
      @Args(() => SessionsArgs) args: SessionsArgs,
    ): Promise<Page<Session>> {
      return listSessions(scope, args, { of, id });
    }
  }
  return SessionsOfResolver;
}

export const GameSessionsResolver = sessionsOf(GameType, "game", "The sessions of this game.");
export const PlayerSessionsResolver = sessionsOf(PlayerType, "player", "The sessions that they own or have a seat in.");
