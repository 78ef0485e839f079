import { ArgsType, Field, ID, InputType } from "type-graphql";
import type { SessionState } from "../../domain/sessions/session-facts.ts";
import type { SessionOrder } from "../../domain/sessions/session-lists.ts";
import { ConnectionArgs } from "../core/connection.ts";
import { enumType } from "../core/declare.ts";
import { DateTime, LocalDate } from "../core/scalars.ts";
import { SessionStateEnum } from "./session.type.ts";

const SessionOrderEnum = enumType<SessionOrder>("SessionOrder", "How sessions are sorted.", {
  EARLIEST: "The earliest start first.",
  LATEST: "The latest start first.",
});

@InputType({ description: "Narrows a list of sessions. Every field that is given must match." })
class SessionFilter {
  @Field(() => [ID], { nullable: true, description: "Is one of these, at most 100." })
  ids?: string[] | null;

  @Field(() => ID, { nullable: true, description: "Is for this game." })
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

  @Field(() => Boolean, { nullable: true, description: "The caller is, or is not, on its waitlist." })
  viewerIsWaiting?: boolean | null;
}

@ArgsType()
export class SessionsArgs extends ConnectionArgs {
  @Field(() => SessionFilter, { nullable: true, description: "All sessions, ended ones too, when omitted." })
  filter?: SessionFilter | null;

  @Field(() => SessionOrderEnum, { defaultValue: "EARLIEST", description: "How to sort." })
  orderBy!: SessionOrder;
}
