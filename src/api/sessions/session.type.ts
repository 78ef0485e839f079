import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Session, SessionState, Visibility } from "../../domain/sessions/session-facts.ts";
import { connectionOf } from "../core/connection.ts";
import { LongText } from "../core/decorators.ts";
import { enumType } from "../core/enum-type.ts";
import type { OnlyFieldsOf } from "../core/only-fields-of.ts";
import { DateTime, LocalDate, TimeZone } from "../core/scalars.ts";
import { NodeInterface } from "../nodes/node.type.ts";

export const SessionStateEnum = enumType<SessionState>(
  "SessionState",
  "Whether a session can take another player right now.",
  {
    OPEN: "It has a free seat and has not ended.",
    CLOSED: "It is full or has ended.",
  },
);

export const VisibilityEnum = enumType<Visibility>("Visibility", "Who can see a session.", {
  PUBLIC: "Every member.",
  PRIVATE: "Its owner, those seated or waiting, admins, and whoever has the invite code.",
});

@ObjectType("Session", {
  implements: NodeInterface,
  description: "A time to play a game together, with a number of seats.",
})
export class SessionType implements OnlyFieldsOf<Session, SessionType> {
  @Field(() => ID, { description: "The session's id." })
  id!: number;

  @Field(() => String, { nullable: true, description: "A heading, if it has one. `displayName` always has a value." })
  title!: string | null;

  @LongText()
  @Field(() => String, { nullable: true, description: "What players should know, as plain text." })
  description!: string | null;

  @Field(() => String, { nullable: true, description: "Where to meet: an address, a room or a link." })
  location!: string | null;

  @Field(() => DateTime, { description: "When it begins." })
  startsAt!: Date;

  @Field(() => DateTime, { description: "The start plus the duration." })
  endsAt!: Date;

  @Field(() => TimeZone, { description: "The zone in which it was planned." })
  timeZone!: string;

  @Field(() => LocalDate, { description: "The day on which it begins, in its own zone." })
  date!: Date;

  @Field(() => Int, { description: "How many seats it has." })
  capacity!: number;

  @Field(() => Int, { description: "How many seats are taken." })
  playerCount!: number;

  @Field(() => VisibilityEnum, { description: "Who can see it." })
  visibility!: Visibility;

  @Field(() => ID, { nullable: true, description: "The same for all sessions that one `createSeries` made." })
  seriesId!: string | null;
}

export const SessionConnection = connectionOf("Session", SessionType);
