import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Session, SessionState, TableOpeners, Visibility } from "../../domain/sessions/session-facts.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { LongText } from "../../graphql/decorators.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime, LocalDate, TimeZone } from "../../graphql/scalars.ts";

export const SessionStateEnum = enumType<SessionState>(
  "SessionState",
  "Whether a session can take another player right now.",
  {
    OPEN: "It has a free seat, has not ended and is not cancelled.",
    CLOSED: "It is full, has ended or is cancelled.",
  },
);

export const VisibilityEnum = enumType<Visibility>("Visibility", "Who can see a session.", {
  PUBLIC: "Every member.",
  PRIVATE:
    "Its hosts, those who are seated, are waiting or have replied, its regulars, admins, and whoever has the invite code.",
});

export const TableOpenersEnum = enumType<TableOpeners>("TableOpeners", "Who may open a table in a session.", {
  HOSTS: "Its hosts, and admins.",
  PLAYERS: "Also anyone who has a seat.",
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

  @Field(() => Int, { description: "How many seats are taken, by players and their guests." })
  playerCount!: number;

  @Field(() => Int, { description: "How many guests each seated player may bring." })
  guestsPerPlayer!: number;

  @Field(() => Boolean, { description: "Whether the public schedule shows its place and description." })
  showsDetailsPublicly!: boolean;

  @Field(() => TableOpenersEnum, { description: "Who may open a table." })
  tableOpeners!: TableOpeners;

  @Field(() => Int, { nullable: true, description: "The fewest players that it needs, guests included." })
  minPlayers!: number | null;

  @Field(() => Int, { nullable: true, description: "How long before the start its sign-up opens." })
  signUpOpensMinutesBefore!: number | null;

  @Field(() => Int, { nullable: true, description: "How long before the start its sign-up closes." })
  signUpClosesMinutesBefore!: number | null;

  @Field(() => Boolean, { description: "Whether it is called off. It then keeps its roster, and takes no one new." })
  isCancelled!: boolean;

  @Field(() => String, { nullable: true, description: "Why it is cancelled, if a host said so." })
  cancelReason!: string | null;

  @Field(() => VisibilityEnum, { description: "Who can see it." })
  visibility!: Visibility;

  @Field(() => ID, { nullable: true, description: "The id of its `series`." })
  seriesId!: string | null;

  @Field(() => DateTime, { description: "When it was made." })
  createdAt!: Date;
}

export const SessionConnection = connectionOf("Session", SessionType);
