import { ArgsType, Field, Float, ID, InputType, Int } from "type-graphql";
import type { z } from "zod";
import type { gameChanges, gameFields, gameFilter, GameOrder } from "../../domain/games/game-fields.ts";
import type { listGames } from "../../domain/games/game-reads.ts";
import type { listGenres } from "../../domain/games/genres.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";

const GameOrderEnum = enumType<GameOrder>("GameOrder", "How games are sorted.", {
  NAME: "Alphabetically, ignoring case, accents, spaces and punctuation.",
  NATURAL: "As NAME, but with numbers in their own order: 2 before 10.",
  RECENTLY_ADDED: "The newest entry in the catalogue first.",
});

@InputType()
class OptionalGameFacts implements OnlyFieldsOf<z.input<typeof gameFields>, OptionalGameFacts> {
  @Field(() => Int, { nullable: true, description: "When it came out, from -9999 to 9999." })
  year?: number | null;

  @Field(() => Int, { nullable: true, description: "The fewest who can play it, from 1 to 10,000." })
  minPlayers?: number | null;

  @Field(() => Int, { nullable: true, description: "The most who can play it, from `minPlayers` to 10,000." })
  maxPlayers?: number | null;

  @Field(() => Int, { nullable: true, description: "The usual length of a play, from 1 to 100,000." })
  minutes?: number | null;

  @Field(() => Float, { nullable: true, description: "From 1 (light) to 5 (heavy)." })
  weight?: number | null;

  @Field(() => Boolean, { nullable: true, description: "Whether it needs another game to be played." })
  isExpansion?: boolean | null;

  @Field(() => String, { nullable: true, description: "Who made it, up to 250 characters." })
  developer?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: "All its genres, by at most 30 names. A new name becomes a genre.",
  })
  genres?: string[] | null;
}

@InputType({ description: "A game for the catalogue." })
export class CreateGameInput
  extends OptionalGameFacts
  implements OnlyFieldsOf<z.input<typeof gameFields>, CreateGameInput>
{
  @Field(() => String, { description: "Its title, up to 250 characters." })
  name!: string;
}

@InputType({ description: "Changes to a game. What is omitted stays; null clears anything but the name." })
export class UpdateGameInput
  extends OptionalGameFacts
  implements OnlyFieldsOf<z.input<typeof gameChanges>, UpdateGameInput>
{
  @Field(() => String, { nullable: true, description: "Its title, up to 250 characters." })
  name?: string | null;
}

@InputType({ description: "Narrows a list of games. Every field that is given must match." })
class GameFilter implements OnlyFieldsOf<z.input<typeof gameFilter>, GameFilter> {
  @Field(() => [ID], { nullable: true, description: "Is one of these, at most 100." })
  ids?: string[] | null;

  @Field(() => String, { nullable: true, description: "Part of the title." })
  name?: string | null;

  @Field(() => String, { nullable: true, description: "Part of the developer." })
  developer?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: "Has any of these genres, by name. An empty list is no filter.",
  })
  genres?: string[] | null;

  @Field(() => Int, { nullable: true, description: "Is known to be playable by this many." })
  players?: number | null;

  @Field(() => Int, { nullable: true, description: "Is known to take at most this long." })
  maxMinutes?: number | null;

  @Field(() => Float, { nullable: true, description: "Is known to be at most this heavy, from 1 to 5." })
  maxWeight?: number | null;

  @Field(() => Boolean, { nullable: true, description: "Is, or is not, an expansion." })
  isExpansion?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "Has, or has no, `lookAlikes`." })
  hasLookAlikes?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "Is, or is not, one of the games that this server runs." })
  isBuiltIn?: boolean | null;

  @Field(() => String, {
    nullable: true,
    description:
      'The title has every word, in any order. `&` is "and", and a Roman numeral is its number. If that finds nothing, an extra word and a slip are forgiven.',
  })
  search?: string | null;

  @Field(() => ID, { nullable: true, description: "This player has a copy." })
  ownerId?: string | null;

  @Field(() => ID, { nullable: true, description: "This player wants to play it." })
  wantedById?: string | null;
}

@ArgsType()
export class GamesArgs extends ConnectionArgs implements OnlyFieldsOf<Parameters<typeof listGames>[1], GamesArgs> {
  @Field(() => GameFilter, { nullable: true, description: "All games, when omitted." })
  filter?: GameFilter | null;

  @Field(() => GameOrderEnum, { defaultValue: "NAME", description: "How to sort." })
  orderBy!: GameOrder;
}

@ArgsType()
export class GenresArgs extends ConnectionArgs implements OnlyFieldsOf<Parameters<typeof listGenres>[1], GenresArgs> {
  @Field(() => String, { nullable: true, description: "Part of the name." })
  search?: string | null;
}
