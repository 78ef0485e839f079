import { Field, ID, InputType, Int } from "type-graphql";
import type { Visibility } from "../../domain/sessions/session-facts.ts";
import { DateTime, TimeZone } from "../core/scalars.ts";
import { VisibilityEnum } from "./session.type.ts";

@InputType()
class SessionTexts {
  @Field(() => String, { nullable: true, description: "A heading, up to 200 characters." })
  title?: string | null;

  @Field(() => String, { nullable: true, description: "Plain text, up to 5,000 characters." })
  description?: string | null;

  @Field(() => String, { nullable: true, description: "An address, a room or a link, up to 500 characters." })
  location?: string | null;
}

@InputType({ description: "A new session, which the caller will own." })
export class CreateSessionInput extends SessionTexts {
  @Field(() => ID, { description: "What will be played." })
  gameId!: string;

  @Field(() => Int, { description: "The number of seats, from 1 to 1,000." })
  capacity!: number;

  @Field(() => DateTime, { nullable: true, description: "At most five minutes ago. Omit it to start now." })
  startsAt?: Date | null;

  @Field(() => Int, { defaultValue: 180, description: "From 1 to 10,080, which is a week." })
  durationMinutes!: number;

  @Field(() => Boolean, { defaultValue: true, description: "Turn it off to organise without playing." })
  ownerTakesSeat!: boolean;

  @Field(() => TimeZone, { nullable: true, description: "Omit it to use the caller's zone." })
  timeZone?: string | null;

  @Field(() => VisibilityEnum, { defaultValue: "PUBLIC", description: "Who can see it." })
  visibility!: Visibility;
}

@InputType({
  description: "Changes to a session. What is omitted stays; null clears the title, description or location.",
})
export class UpdateSessionInput extends SessionTexts {
  @Field(() => ID, { nullable: true, description: "Another game to play." })
  gameId?: string | null;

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
}
