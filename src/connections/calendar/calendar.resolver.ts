import { Ctx, Mutation, Query, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import type { Context } from "../../graphql/context.ts";
import { Secret } from "../../graphql/decorators.ts";
import { createCalendarUrl, hasCalendarUrl } from "./calendar-feed.ts";

@Resolver()
export class CalendarResolver {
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
