import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { PlainName } from "../../domain/plays/plain-names.ts";
import type { Play, PlayResult, Rating } from "../../domain/plays/play-reads.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ObjectType("PlayResult", { description: "How one player did in a play." })
export class PlayResultType implements OnlyFieldsOf<PlayResult, PlayResultType> {
  @Field(() => Float, { nullable: true, description: "Their points. These decide nothing, since the fewest may win." })
  score!: number | null;

  @Field(() => Int, { nullable: true, description: "From 1. Equals share one." })
  place!: number | null;

  @Field(() => String, { nullable: true, description: "Results with the same team played together." })
  team!: string | null;

  @Field(() => Boolean, { description: "Whether they won. A play may have several winners, or none." })
  isWinner!: boolean;
}

@ObjectType("Play", { implements: NodeInterface, description: "One game that was played, with its results." })
export class PlayType implements OnlyFieldsOf<Play, PlayType> {
  @Field(() => ID, { description: "The play's id." })
  id!: number;

  @Field(() => DateTime, { description: "When it was played." })
  playedAt!: Date;

  @Field(() => Int, { nullable: true, description: "How long it took." })
  minutes!: number | null;

  @Field(() => Boolean, {
    description:
      "False for an imported play until `shareImportedDetails`. Only its importer then gets its note, location, plain names and teams' names.",
  })
  sharesDetails!: boolean;

  @Field(() => Boolean, {
    description:
      "Whether another member in it, who is not suspended, has agreed. Only then does it count for ratings and quests.",
  })
  isConfirmed!: boolean;
}

@ObjectType("Rating", { description: "One player's skill at one game, from its confirmed plays that are not private." })
export class RatingType implements OnlyFieldsOf<Rating, RatingType> {
  @Field(() => Float, { description: "OpenSkill's estimate of the skill, at first 25." })
  mu!: number;

  @Field(() => Float, { description: "OpenSkill's uncertainty, at first 25/3." })
  sigma!: number;

  @Field(() => Int, { description: "What people are shown: 1000 + 40 × (mu − 3 × sigma)." })
  rating!: number;

  @Field(() => Int, { description: "How many plays it comes from." })
  ratedPlays!: number;
}

@ObjectType("PlainName", { description: "Someone with no account in the caller's plays." })
export class PlainNameType implements PlainName {
  @Field(() => String, { description: "Its commonest spelling. Case does not matter." })
  name!: string;

  @Field(() => Int, { description: "How many plays have it." })
  plays!: number;
}

export const PlayConnection = connectionOf("Play", PlayType);
export const RatingConnection = connectionOf("Rating", RatingType);
