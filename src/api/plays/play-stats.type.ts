import { Extensions, Field, Int, ObjectType } from "type-graphql";
import type { GameCount, MonthCount, PlayStats } from "../../domain/plays/play-stats.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { LocalDate } from "../../graphql/scalars.ts";

/** The cost of a list of months counts with five years of them. */
export const MONTHS = { listSize: 60 };

@ObjectType("MonthCount", { description: "The plays of one month." })
export class MonthCountType implements MonthCount {
  @Field(() => LocalDate, { description: "Its first day. A play counts in the club's zone, or else in its logger's." })
  month!: Date;

  @Field(() => Int, { description: "How many." })
  plays!: number;
}

@ObjectType("GameCount", { description: "A player's plays of one game." })
export class GameCountType implements OnlyFieldsOf<GameCount, GameCountType> {
  @Field(() => Int, { description: "How many." })
  plays!: number;

  @Field(() => Int, { description: "How many of them they won." })
  wins!: number;
}

@ObjectType("PlayStats", { description: "Counts the plays in which a player has a result, confirmed or not." })
export class PlayStatsType implements OnlyFieldsOf<PlayStats, PlayStatsType> {
  @Field(() => Int, { description: "How many plays." })
  plays!: number;

  @Field(() => Int, { description: "How many of them they won." })
  wins!: number;

  @Field(() => Int, { description: "How many different games." })
  games!: number;

  @Extensions(MONTHS)
  @Field(() => [MonthCountType], { description: "The months that have plays, oldest first." })
  byMonth!: MonthCount[];

  @Field(() => [GameCountType], { description: "The ten games with the most plays." })
  mostPlayed!: GameCount[];
}
