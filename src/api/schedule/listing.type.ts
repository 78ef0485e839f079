import { ArgsType, Field, ID, InputType, Int, ObjectType } from "type-graphql";
import type { z } from "zod";
import type { listingFilter, ScheduleListArgs } from "../../domain/schedule/schedule.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs, connectionOf } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime, TimeZone } from "../../graphql/scalars.ts";

@ObjectType("Listing", {
  description: "What a guest may know of a session: no players, and no place or description unless a host shows them.",
})
export class ListingType implements OnlyFieldsOf<Session, ListingType> {
  @Field(() => ID, { description: "The session's id." })
  id!: number;

  @Field(() => String, { nullable: true, description: "Its heading, if it has one." })
  title!: string | null;

  @Field(() => DateTime, { description: "When it begins." })
  startsAt!: Date;

  @Field(() => DateTime, { description: "When it ends." })
  endsAt!: Date;

  @Field(() => TimeZone, { description: "The zone in which it was planned." })
  timeZone!: string;

  @Field(() => Int, { description: "How many seats it has." })
  capacity!: number;

  @Field(() => Boolean, { description: "Whether it is called off." })
  isCancelled!: boolean;

  @Field(() => ID, { nullable: true, description: "The dates of one series share this." })
  seriesId!: string | null;
}

export const ListingConnection = connectionOf("Listing", ListingType);

@InputType({ description: "Narrows the schedule. Every field that is given must match." })
class ListingFilter implements OnlyFieldsOf<z.input<typeof listingFilter>, ListingFilter> {
  @Field(() => DateTime, { nullable: true, description: "Starts at or after this. What has ended is never listed." })
  from?: Date | null;

  @Field(() => DateTime, { nullable: true, description: "Starts before this." })
  to?: Date | null;

  @Field(() => ID, { nullable: true, description: "Is for this game." })
  gameId?: string | null;

  @Field(() => ID, { nullable: true, description: "Is a date of this series." })
  seriesId?: string | null;
}

@ArgsType()
export class ScheduleArgs extends ConnectionArgs implements OnlyFieldsOf<ScheduleListArgs, ScheduleArgs> {
  @Field(() => Boolean, { defaultValue: false, description: "Also list those that are cancelled." })
  includeCancelled!: boolean;

  @Field(() => ListingFilter, { nullable: true, description: "All of it, when omitted." })
  filter?: ListingFilter | null;
}
