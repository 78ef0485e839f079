import { ArgsType, Field, Float, ID, InputType, Int } from "type-graphql";
import type { z } from "zod";
import type { Nullable } from "../../common/input.ts";
import type { playFields, playFilter, PlayOrder, resultFields, statsFilter } from "../../domain/plays/play-fields.ts";
import type { PlayListArgs } from "../../domain/plays/play-reads.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@InputType({ description: "How one player did." })
class PlayResultInput implements OnlyFieldsOf<z.input<typeof resultFields>, PlayResultInput> {
  @Field(() => ID, { nullable: true, description: "A member." })
  playerId?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "Someone with no account, in up to 100 characters. `playerId` wins over it.",
  })
  name?: string | null;

  @Field(() => Float, { nullable: true, description: "Their points." })
  score?: number | null;

  @Field(() => Int, { nullable: true, description: "From 1; equals share one. If any result has one, place 1 wins." })
  place?: number | null;

  @Field(() => String, {
    nullable: true,
    description: "All of a team must have the same place, and the same win or loss.",
  })
  team?: string | null;

  @Field(() => Boolean, { defaultValue: false, description: "Whether they won. It must not contradict the places." })
  isWinner!: boolean;
}

@InputType()
class OptionalPlayFields implements OnlyFieldsOf<z.input<typeof playFields>, OptionalPlayFields> {
  @Field(() => ID, { nullable: true, description: "Its session. A private one makes the play private." })
  sessionId?: string | null;

  @Field(() => ID, { nullable: true, description: "Names its session by one of its tables." })
  tableId?: string | null;

  @Field(() => DateTime, { nullable: true, description: "Not in the future. A new play with none is of now." })
  playedAt?: Date | null;

  @Field(() => Int, { nullable: true, description: "How long it took." })
  minutes?: number | null;

  @Field(() => String, { nullable: true, description: "Up to 2,000 characters." })
  note?: string | null;

  @Field(() => String, { nullable: true, description: "Where it was played, in up to 250 characters." })
  location?: string | null;

  @Field(() => [ID], { nullable: true, description: "All the games that were played with it, at most 100." })
  expansionIds?: string[] | null;
}

@InputType({ description: "A play. In `updatePlay`, an optional field that is omitted stays as it is." })
export class PlayInput extends OptionalPlayFields implements OnlyFieldsOf<z.input<typeof playFields>, PlayInput> {
  @Field(() => ID, { description: "What was played." })
  gameId!: string;

  @Field(() => [PlayResultInput], { description: "1 to 100." })
  results!: PlayResultInput[];
}

@InputType({
  description:
    "Changes to a play. An omitted field is kept, and null clears the session, minutes, note, location or expansions.",
})
export class EditPlayInput
  extends OptionalPlayFields
  implements OnlyFieldsOf<Nullable<z.input<typeof playFields>>, EditPlayInput>
{
  @Field(() => ID, { nullable: true, description: "What was played." })
  gameId?: string | null;

  @Field(() => [PlayResultInput], { nullable: true, description: "1 to 100, which replace all of its results." })
  results?: PlayResultInput[] | null;
}

@ArgsType()
@InputType()
export class PlayStatsArgs implements OnlyFieldsOf<z.input<typeof statsFilter>, PlayStatsArgs> {
  @Field(() => ID, { nullable: true, description: "Of this game." })
  gameId?: string | null;

  @Field(() => DateTime, { nullable: true, description: "Played at or after this." })
  from?: Date | null;

  @Field(() => DateTime, { nullable: true, description: "Played before this." })
  to?: Date | null;
}

@InputType({ description: "Narrows a list of plays. Every field that is given must match." })
class PlayFilter extends PlayStatsArgs implements OnlyFieldsOf<z.input<typeof playFilter>, PlayFilter> {
  @Field(() => ID, { nullable: true, description: "This member has a result." })
  playerId?: string | null;

  @Field(() => ID, { nullable: true, description: "Played in this session." })
  sessionId?: string | null;

  @Field(() => ID, { nullable: true, description: "Logged or imported by this member." })
  loggedById?: string | null;

  @Field(() => Boolean, { nullable: true, description: "Waits, or does not wait, for the caller's confirmation." })
  viewerCanConfirm?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "The caller has, or has not, disowned it." })
  viewerHasDisowned?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "Came, or did not come, from a file." })
  isImported?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "Has this value of `sharesDetails`." })
  sharesDetails?: boolean | null;

  @Field(() => [ID], { nullable: true, description: "Is one of these, at most 100." })
  ids?: string[] | null;

  @Field(() => Boolean, { nullable: true, description: "Has this value of `isConfirmed`." })
  isConfirmed?: boolean | null;
}

const PlayOrderEnum = enumType<PlayOrder>("PlayOrder", "The order of a list of plays.", {
  LATEST: "The one played last comes first.",
  EARLIEST: "The one played first comes first.",
});

@ArgsType()
export class PlaysArgs extends ConnectionArgs implements OnlyFieldsOf<PlayListArgs, PlaysArgs> {
  @Field(() => PlayFilter, { nullable: true, description: "All that the caller can see, when omitted." })
  filter?: PlayFilter | null;

  @Field(() => PlayOrderEnum, { defaultValue: "LATEST", description: "The order of the list." })
  orderBy!: PlayOrder;
}
