import { ArgsType, Field, ID, Int, ObjectType } from "type-graphql";
import type { ScheduleListArgs } from "../../domain/schedule/schedule.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs, connectionOf } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime, TimeZone } from "../../graphql/scalars.ts";

@ObjectType("Listing", { description: "What a guest may know of a session: no players, place or description." })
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
}

export const ListingConnection = connectionOf("Listing", ListingType);

@ArgsType()
export class ScheduleArgs extends ConnectionArgs implements OnlyFieldsOf<ScheduleListArgs, ScheduleArgs> {
  @Field(() => Boolean, { defaultValue: false, description: "Also list those that are cancelled." })
  includeCancelled!: boolean;
}
