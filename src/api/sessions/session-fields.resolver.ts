import { Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import { gameNameOf, type Game } from "../../domain/games/game-reads.ts";
import { gameOrStandIn } from "../../domain/games/stand-in.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { viewerClashes } from "../../domain/sessions/list-sessions.ts";
import { viewerIsSeated, viewerWaitlistPosition, viewerWasRemoved } from "../../domain/sessions/participants.ts";
import { viewerReply, type Reply } from "../../domain/sessions/replies.ts";
import {
  canManage,
  displayName,
  durationMinutes,
  hasEnded,
  hasGame,
  hasOwnerRights,
  isCohost,
  isOwner,
  seatsLeft,
  stateOf,
  urlOf,
  visibleInviteCode,
  type Session,
  type SessionState,
} from "../../domain/sessions/session-facts.ts";
import type { Context } from "../../graphql/context.ts";
import { Secret } from "../../graphql/decorators.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { ReplyEnum } from "./roster.type.ts";
import { SessionStateEnum, SessionType } from "./session.type.ts";

@Resolver(() => SessionType)
export class SessionFieldsResolver {
  @FieldResolver(() => GameType, {
    description: "What is played. For an open night, a stand-in that no list or search of games shows.",
  })
  game(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Game | null> {
    return gameOrStandIn(scope, session.gameId);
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
    return displayName(session, await gameNameOf(scope, session));
  }

  @FieldResolver(() => Boolean, { description: "False for an open night, which has no game yet." })
  hasGame(@Root() session: Session): boolean {
    return hasGame(session);
  }

  @FieldResolver(() => String, { description: "Its page in the web app." })
  url(@Ctx() { scope, client }: Context, @Root() session: Session): string {
    return urlOf(scope, client.origin, session);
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

  @FieldResolver(() => Int, {
    nullable: true,
    description: "The caller's position in line, from 1; null if they are not waiting.",
  })
  viewerWaitlistPosition(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<number | null> {
    return viewerWaitlistPosition(scope, session);
  }

  @Secret()
  @FieldResolver(() => String, {
    nullable: true,
    description: "What opens a private session. Shown to its hosts and to admins.",
  })
  inviteCode(@Ctx("scope") scope: Scope, @Root() session: Session): string | null {
    return visibleInviteCode(actorOf(scope), session);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller owns it." })
  viewerIsOwner(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return isOwner(actorOf(scope), session);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller is one of its co-hosts." })
  viewerIsCohost(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return isCohost(actorOf(scope), session);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether the caller may delete it, transfer it and appoint co-hosts, as its owner or an admin.",
  })
  viewerHasOwnerRights(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return hasOwnerRights(actorOf(scope), session);
  }

  @FieldResolver(() => ReplyEnum, { nullable: true, description: "What the caller has replied, if anything." })
  viewerReply(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Reply | null> {
    return viewerReply(scope, session);
  }

  @FieldResolver(() => [SessionType], {
    description: "The first ten other sessions at the same time in which the caller has a seat.",
  })
  viewerClashes(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Session[]> {
    return viewerClashes(scope, session);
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

  @FieldResolver(() => Boolean, { description: "Whether the caller may change it, as a host or an admin." })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() session: Session): boolean {
    return canManage(actorOf(scope), session);
  }
}
