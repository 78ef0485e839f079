import { ArgsType, Field, ID, InputType, Int } from "type-graphql";
import type { z } from "zod";
import type { SessionListArgs } from "../../domain/sessions/list-sessions.ts";
import {
  DEFAULT_DURATION_MINUTES,
  type SessionState,
  type TableOpeners,
  type Visibility,
} from "../../domain/sessions/session-facts.ts";
import type { newSession, sessionChanges, sessionFilter, SessionOrder } from "../../domain/sessions/session-fields.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime, LocalDate, TimeZone } from "../../graphql/scalars.ts";
import { SessionStateEnum, TableOpenersEnum, VisibilityEnum } from "./session.type.ts";

@InputType()
class OptionalSessionFields implements OnlyFieldsOf<z.input<typeof sessionChanges>, OptionalSessionFields> {
  @Field(() => String, { nullable: true, description: "A heading, up to 200 characters." })
  title?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "Up to 5,000 characters. The app and mail show its emphasis, lists and links.",
  })
  description?: string | null;

  @Field(() => String, { nullable: true, description: "An address, a room or a link, up to 500 characters." })
  location?: string | null;

  @Field(() => Int, {
    nullable: true,
    description: "The fewest players that it needs. Nothing is cancelled by itself.",
  })
  minPlayers?: number | null;

  @Field(() => Int, { nullable: true, description: "Sign-up opens this long before the start, up to 525,600." })
  signUpOpensMinutesBefore?: number | null;

  @Field(() => Int, { nullable: true, description: "Sign-up closes this long before the start. With 0, at the start." })
  signUpClosesMinutesBefore?: number | null;
}

const SHOWS_DETAILS = "Shows its place and description on the public schedule, while it is public.";

@InputType({ description: "A new session, which the caller will own." })
export class CreateSessionInput
  extends OptionalSessionFields
  implements OnlyFieldsOf<z.input<typeof newSession>, CreateSessionInput>
{
  @Field(() => ID, { nullable: true, description: "What will be played. Omit it for an open night." })
  gameId?: string | null;

  @Field(() => Int, { description: "The number of seats, from 1 to 1,000." })
  capacity!: number;

  @Field(() => DateTime, { nullable: true, description: "At most five minutes ago. Omit it to start now." })
  startsAt?: Date | null;

  @Field(() => Int, { defaultValue: 0, description: "How many guests each seated player may bring, up to 20." })
  guestsPerPlayer!: number;

  @Field(() => Int, { defaultValue: DEFAULT_DURATION_MINUTES, description: "From 1 to 10,080, which is a week." })
  durationMinutes!: number;

  @Field(() => Boolean, { defaultValue: true, description: "Turn it off to organise without playing." })
  ownerTakesSeat!: boolean;

  @Field(() => TimeZone, {
    nullable: true,
    description: "Omit it to use the club's zone or, if there is none, the caller's.",
  })
  timeZone?: string | null;

  @Field(() => VisibilityEnum, { defaultValue: "PUBLIC", description: "Who can see it." })
  visibility!: Visibility;

  @Field(() => Boolean, { defaultValue: false, description: SHOWS_DETAILS })
  showsDetailsPublicly!: boolean;

  @Field(() => TableOpenersEnum, { defaultValue: "PLAYERS", description: "Who may open a table." })
  tableOpeners!: TableOpeners;
}

@InputType({
  description: "Changes to a session. What is omitted stays; null clears a field that a session may lack.",
})
export class UpdateSessionInput
  extends OptionalSessionFields
  implements OnlyFieldsOf<z.input<typeof sessionChanges>, UpdateSessionInput>
{
  @Field(() => ID, { nullable: true, description: "Another game to play. Null makes it an open night." })
  gameId?: string | null;

  @Field(() => Int, { nullable: true, description: "Up to 20. Lowering it takes out no guest." })
  guestsPerPlayer?: number | null;

  @Field(() => Int, { nullable: true, description: "From the number of seats taken to 1,000." })
  capacity?: number | null;

  @Field(() => DateTime, { nullable: true, description: "At most five minutes ago, unless it is unchanged." })
  startsAt?: Date | null;

  @Field(() => Int, { nullable: true, description: "From 1 to 10,080, which is a week." })
  durationMinutes?: number | null;

  @Field(() => TimeZone, { nullable: true, description: "Another zone. The start stays the same instant." })
  timeZone?: string | null;

  @Field(() => VisibilityEnum, {
    nullable: true,
    description: "Who can see it. Turning private makes a new invite code.",
  })
  visibility?: Visibility | null;

  @Field(() => Boolean, { nullable: true, description: SHOWS_DETAILS })
  showsDetailsPublicly?: boolean | null;

  @Field(() => TableOpenersEnum, { nullable: true, description: "Who may open a table." })
  tableOpeners?: TableOpeners | null;
}

const SessionOrderEnum = enumType<SessionOrder>("SessionOrder", "How sessions are sorted.", {
  EARLIEST: "The earliest start first.",
  LATEST: "The latest start first.",
});

@InputType({ description: "Narrows a list of sessions. Every field that is given must match." })
class SessionFilter implements OnlyFieldsOf<z.input<typeof sessionFilter>, SessionFilter> {
  @Field(() => [ID], { nullable: true, description: "Is one of these, at most 100." })
  ids?: string[] | null;

  @Field(() => ID, {
    nullable: true,
    description: "Is for this game, or has a table of it. The other filters by game count tables too.",
  })
  gameId?: string | null;

  @Field(() => String, { nullable: true, description: "Part of its game's title." })
  gameName?: string | null;

  @Field(() => String, { nullable: true, description: "Part of its game's developer." })
  developer?: string | null;

  @Field(() => [String], { nullable: true, description: "Its game has any of these genres, by name." })
  genres?: string[] | null;

  @Field(() => LocalDate, {
    nullable: true,
    description: "Begins on this day in its own zone. For the viewer's day, use `from` and `to`.",
  })
  date?: Date | null;

  @Field(() => DateTime, { nullable: true, description: "Begins at this instant or later." })
  from?: Date | null;

  @Field(() => DateTime, { nullable: true, description: "Begins before this instant." })
  to?: Date | null;

  @Field(() => SessionStateEnum, { nullable: true, description: "Is in this state now." })
  state?: SessionState | null;

  @Field(() => Boolean, { nullable: true, description: "False gives the running and coming ones." })
  hasEnded?: boolean | null;

  @Field(() => ID, { nullable: true, description: "This player has a seat in it." })
  playerId?: string | null;

  @Field(() => String, { nullable: true, description: "Part of the username of someone who has a seat in it." })
  username?: string | null;

  @Field(() => ID, { nullable: true, description: "This player owns it." })
  ownerId?: string | null;

  @Field(() => ID, { nullable: true, description: "Belongs to this series." })
  seriesId?: string | null;

  @Field(() => VisibilityEnum, { nullable: true, description: "Is public, or is private and the caller can see it." })
  visibility?: Visibility | null;

  @Field(() => Boolean, { nullable: true, description: "The caller is, or is not, on its waitlist." })
  viewerIsWaiting?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "The caller is, or is not, a host, seated, waiting or a maybe.",
  })
  viewerTakesPart?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "It did, or did not, begin when it was made." })
  isPlayNow?: boolean | null;

  @Field(() => String, { nullable: true, description: "Part of its title, or of its game's name." })
  search?: string | null;

  @Field(() => String, { nullable: true, description: "Part of its title." })
  title?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "Whether to list cancelled sessions. When omitted, only `ids` finds them.",
  })
  includeCancelled?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "With true, `from` also takes a session that began earlier and is still under way then.",
  })
  overlapping?: boolean | null;
}

@ArgsType()
export class SessionsArgs extends ConnectionArgs implements OnlyFieldsOf<SessionListArgs, SessionsArgs> {
  @Field(() => SessionFilter, {
    nullable: true,
    description: "When omitted, all sessions that are not cancelled, ended ones too.",
  })
  filter?: SessionFilter | null;

  @Field(() => SessionOrderEnum, { defaultValue: "EARLIEST", description: "How to sort." })
  orderBy!: SessionOrder;
}
