import { Args, Ctx, FieldResolver, Resolver, Root, type ClassType } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { listSessions } from "../../domain/sessions/list-sessions.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { SessionsArgs } from "./session.input.ts";
import { SessionConnection } from "./session.type.ts";

function sessionsOf(parentClass: ClassType, type: "game" | "player", description: string): ClassType {
  @Resolver(() => parentClass)
  class SessionsOfResolver {
    @FieldResolver(() => SessionConnection, { description })
    sessions(
      @Ctx("scope") scope: Scope,
      @Root() { id }: { id: number },
      @Args(() => SessionsArgs) args: SessionsArgs,
    ): Promise<Page<Session>> {
      return listSessions(scope, args, { type, id });
    }
  }
  return SessionsOfResolver;
}

export const GameSessionsResolver = sessionsOf(GameType, "game", "The sessions of this game.");
export const PlayerSessionsResolver = sessionsOf(
  PlayerType,
  "player",
  "The sessions that they host or have a seat in.",
);
