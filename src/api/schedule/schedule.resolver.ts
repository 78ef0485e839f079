import { Args, Ctx, FieldResolver, Int, Query, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { gameNameOf } from "../../domain/games/game-reads.ts";
import { findListing, listSchedule, publicDetailsOf } from "../../domain/schedule/schedule.ts";
import { findSessionByInvite } from "../../domain/sessions/session-access.ts";
import { displayName, seatsLeft, urlOf, type Session } from "../../domain/sessions/session-facts.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg, LongText, TextArg } from "../../graphql/decorators.ts";
import { Public } from "../../graphql/guard.ts";
import { ListingConnection, ListingType, ScheduleArgs } from "./listing.type.ts";

@Resolver(() => ListingType)
export class ScheduleResolver {
  @Public()
  @Query(() => ListingConnection, {
    description: "Public. The coming public sessions, the earliest first. Empty unless `About.hasPublicSchedule`.",
  })
  schedule(@Ctx("scope") scope: Scope, @Args(() => ScheduleArgs) args: ScheduleArgs): Promise<Page<Session>> {
    return listSchedule(scope, args);
  }

  @Public()
  @Query(() => ListingType, {
    nullable: true,
    description: "Public. One coming public session. Null unless `About.hasPublicSchedule`.",
  })
  listing(@Ctx("scope") scope: Scope, @IdArg("The session's id.") id: string): Promise<Session | null> {
    return findListing(scope, id);
  }

  @Public()
  @Query(() => ListingType, {
    nullable: true,
    description:
      "Public. What an invite code invites to, also where the schedule is off. A series' code gives its next date.",
  })
  listingByInvite(
    @Ctx("scope") scope: Scope,
    @TextArg("inviteCode", "The code from a host.") inviteCode: string,
  ): Promise<Session | null> {
    return findSessionByInvite(scope, inviteCode);
  }

  @FieldResolver(() => String, { nullable: true, description: "What is played; null for an open night." })
  gameName(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<string | null> {
    return gameNameOf(scope, session);
  }

  @FieldResolver(() => String, { description: 'What to call it: its title, else its game, else "Open night".' })
  async displayName(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<string> {
    return displayName(session, await gameNameOf(scope, session));
  }

  @FieldResolver(() => String, { nullable: true, description: "Its place, if a host shows that to outsiders." })
  location(@Root() session: Session): string | null {
    return publicDetailsOf(session).location;
  }

  @LongText()
  @FieldResolver(() => String, { nullable: true, description: "Its description, if a host shows that to outsiders." })
  description(@Root() session: Session): string | null {
    return publicDetailsOf(session).description;
  }

  @FieldResolver(() => Int, { description: "How many seats are free." })
  seatsLeft(@Root() session: Session): number {
    return seatsLeft(session);
  }

  @FieldResolver(() => String, { description: "Its page in the web app." })
  url(@Ctx() { scope, client }: Context, @Root() session: Session): string {
    return urlOf(scope, client.origin, session);
  }
}
