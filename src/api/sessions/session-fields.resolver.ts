import { Args, Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { viewerIsSeated, viewerWaitlistPosition, viewerWasRemoved } from "../../domain/sessions/participants.ts";
import {
  canManageSession,
  displayName,
  durationMinutes,
  hasEnded,
  ownsSession,
  seatsLeft,
  type Session,
  type SessionState,
  stateOf,
  visibleInviteCode,
} from "../../domain/sessions/session-facts.ts";
import { pageOfParticipants } from "../../domain/sessions/sessions.loaders.ts";
import { ConnectionArgs } from "../core/connection.ts";
import { Secret } from "../core/decorators.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerConnection, PlayerType } from "../players/player.type.ts";
import { SessionStateEnum, SessionType } from "./session.type.ts";

@Resolver(() => SessionType)
export class SessionFieldsResolver {
  @FieldResolver(() => GameType, { description: "What is played." })
  game(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Game | null> {
    return gameById(scope, session.gameId);
  }

  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Who runs it. An ended session loses its owner when they delete their account.",
  })
  owner(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Player | null> {
    return playerById(scope, session.ownerId);
  }

  @FieldResolver(() => String, { description: "What to call it: its title, or else its game's name." })
  async displayName(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<string> {
    return displayName(session, (await gameById(scope, session.gameId))?.name ?? "");
  }

  @FieldResolver(() => Int, { description: "How long it lasts." })
  durationMinutes(@Root() session: Session): number {
    return durationMinutes(session);
  }

  @FieldResolver(() => Boolean, { description: "Whether `endsAt` has come." })
  hasEnded(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return hasEnded(session, scope.clock());
  }

  @FieldResolver(() => Int, { description: "How many seats are free." })
  seatsLeft(@Root() session: Session): number {
    return seatsLeft(session);
  }

  @FieldResolver(() => SessionStateEnum, { description: "Whether it can take another player right now." })
  state(@Ctx("scope") scope: Scope, @Root() session: Session): SessionState {
    return stateOf(session, scope.clock());
  }

  @FieldResolver(() => PlayerConnection, { description: "Those who have a seat, the longest-seated first." })
  players(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Player>> {
    return pageOfParticipants(scope, "SEATED", args, session.id);
  }

  @FieldResolver(() => PlayerConnection, { description: "Those who are waiting for a seat, the next in line first." })
  waitlist(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Player>> {
    return pageOfParticipants(scope, "WAITING", args, session.id);
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description: "The caller's place in line, from 1; null if they are not waiting.",
  })
  viewerWaitlistPosition(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<number | null> {
    return viewerWaitlistPosition(scope, session);
  }

  @Secret()
  @FieldResolver(() => String, {
    nullable: true,
    description: "What opens a private session. Shown to its owner and to admins.",
  })
  inviteCode(@Ctx("scope") scope: Scope, @Root() session: Session): string | null {
    return visibleInviteCode(actorOf(scope), session);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller owns it." })
  viewerIsOwner(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return ownsSession(actorOf(scope), session);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller has a seat in it." })
  viewerIsSeated(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<boolean> {
    return viewerIsSeated(scope, session);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether the caller was removed, and so cannot join until they are added.",
  })
  viewerWasRemoved(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<boolean> {
    return viewerWasRemoved(scope, session);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller may change it, as its owner or an admin." })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return canManageSession(actorOf(scope), session);
  }
}
