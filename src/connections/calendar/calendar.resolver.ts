import { Ctx, Extensions, FieldResolver, Mutation, Query, Resolver, Root } from "type-graphql";
import { SessionType } from "../../api/sessions/session.type.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import type { Context } from "../../graphql/context.ts";
import { Secret } from "../../graphql/decorators.ts";
import { calendarFileOf, createCalendarUrl, hasCalendarUrl } from "./calendar-feed.ts";

@Resolver(() => SessionType)
export class CalendarResolver {
  @Extensions({ weight: 2000 })
  @FieldResolver(() => String, { description: "It alone as an iCalendar file, to add to a calendar. Costs 2,000." })
  calendarFile(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<string> {
    return calendarFileOf(scope, session);
  }

  @Query(() => Boolean, { description: "Whether the caller has a calendar address, which a new one would end." })
  hasCalendarUrl(@Ctx("scope") scope: Scope): Promise<boolean> {
    return hasCalendarUrl(scope);
  }

  @Secret()
  @Mutation(() => String, {
    description: "Makes a secret address for the caller's sessions in iCalendar form, and ends any earlier one.",
  })
  createCalendarUrl(@Ctx() { scope, client }: Context): Promise<string> {
    return createCalendarUrl(scope, client.origin);
  }
}
