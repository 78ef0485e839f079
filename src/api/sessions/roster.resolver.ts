import { Arg, Args, Ctx, Extensions, FieldResolver, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { playersByIds, type Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { visibleAbsentees } from "../../domain/sessions/attendance.ts";
import type { Guest } from "../../domain/sessions/guests.ts";
import type { Reply } from "../../domain/sessions/replies.ts";
import { rosterCsv } from "../../domain/sessions/roster-csv.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { guestsBySessionId, pageOfParticipants } from "../../domain/sessions/sessions.loaders.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { PlayerConnection, PlayerType } from "../players/player.type.ts";
import { GuestType, ReplyEnum } from "./roster.type.ts";
import { SessionType } from "./session.type.ts";

@Resolver(() => SessionType)
export class RosterResolver {
  @FieldResolver(() => PlayerConnection, { description: "The members who have a seat, the longest-seated first." })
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

  @FieldResolver(() => PlayerConnection, { description: "Those who have given this reply, the earliest first." })
  replies(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Arg("reply", () => ReplyEnum, { description: "Which reply." }) reply: Reply,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Player>> {
    return pageOfParticipants(scope, reply, args, session.id);
  }

  @FieldResolver(() => [PlayerType], {
    description: "Those who run it with its owner, the first appointed first. They need no seat.",
  })
  cohosts(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Player[]> {
    return playersByIds(scope, session.cohostIds);
  }

  @FieldResolver(() => [GuestType], { description: "The guests who have a seat, the first added first." })
  guests(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Guest[]> {
    return guestsBySessionId(scope, session.id);
  }

  @FieldResolver(() => [PlayerType], {
    description: "Those who were marked absent. Hosts and admins see all, and anyone else only themselves.",
  })
  absentees(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Player[]> {
    return visibleAbsentees(scope, session);
  }

  @Extensions({ weight: 2000 })
  @FieldResolver(() => String, {
    nullable: true,
    description: "Everyone in it as CSV, in which no cell is a formula. For its hosts and admins. Costs 2,000.",
  })
  rosterCsv(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<string | null> {
    return rosterCsv(scope, session);
  }
}

@Resolver(() => GuestType)
export class GuestResolver {
  @FieldResolver(() => PlayerType, { description: "Their member." })
  broughtBy(@Ctx("scope") scope: Scope, @Root() guest: Guest): Promise<Player | null> {
    return playerById(scope, guest.playerId);
  }
}
