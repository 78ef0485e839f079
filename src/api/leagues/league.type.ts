import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { League } from "../../domain/leagues/league-facts.ts";
import type { ScoredPlay } from "../../domain/leagues/league-reads.ts";
import type { Play } from "../../domain/plays/play-reads.ts";
import type { LeagueRow } from "../../engines/tournament/league.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { PlayType } from "../plays/play.type.ts";

@ObjectType("League", {
  implements: NodeInterface,
  description: "A season's table, worked out from the confirmed plays that every member can see.",
})
export class LeagueType implements OnlyFieldsOf<League, LeagueType> {
  @Field(() => ID, { description: "The league's id." })
  id!: number;

  @Field(() => String, { description: "What it is called." })
  name!: string;

  @Field(() => DateTime, { description: "Plays count from this instant." })
  startsAt!: Date;

  @Field(() => DateTime, { description: "Plays count before this instant." })
  endsAt!: Date;

  @Field(() => [Float], { description: "The points of the first place, the second and so on. Later places get none." })
  placePoints!: number[];

  @Field(() => Int, { description: "A play with fewer players gives no points." })
  minPlayers!: number;

  @Field(() => Int, { nullable: true, description: "Only this many of a player's plays count, their best." })
  bestOf!: number | null;
}

export const LeagueConnection = connectionOf("League", LeagueType);

@ObjectType("LeagueStanding", { description: "One row of a league's table." })
export class LeagueStandingType implements OnlyFieldsOf<LeagueRow, LeagueStandingType> {
  @Field(() => Int, { description: "Equal points share it." })
  place!: number;

  @Field(() => Float, { description: "The sum of the plays that count." })
  points!: number;

  @Field(() => Int, { description: "How many plays count." })
  plays!: number;

  @Field(() => Int, { description: "How many of those they won." })
  wins!: number;
}

export const LeagueStandingConnection = connectionOf("LeagueStanding", LeagueStandingType);

@ObjectType("LeaguePlay", { description: "What one play gave one player in a league." })
export class LeaguePlayType implements ScoredPlay {
  @Field(() => PlayType, { description: "The play." })
  play!: Play;

  @Field(() => Float, { description: "Its points for them." })
  points!: number;

  @Field(() => Boolean, { description: "False for one beyond `bestOf`." })
  isCounted!: boolean;
}
