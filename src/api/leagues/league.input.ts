import { ArgsType, Field, Float, ID, InputType, Int } from "type-graphql";
import type { z } from "zod";
import { listLeagues } from "../../domain/leagues/league-reads.ts";
import { leagueChanges, newLeague } from "../../domain/leagues/leagues.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@InputType()
class OptionalLeagueFields implements OnlyFieldsOf<z.input<typeof leagueChanges>, OptionalLeagueFields> {
  @Field(() => [ID], { nullable: true, description: "Up to 100. With none, every game counts." })
  gameIds?: string[] | null;

  @Field(() => ID, { nullable: true, description: "Only the plays of this series' dates count." })
  seriesId?: string | null;

  @Field(() => Int, { nullable: true, description: "Only this many of a player's plays count, up to 500." })
  bestOf?: number | null;
}

@InputType({ description: "A new league, which the caller will own." })
export class CreateLeagueInput
  extends OptionalLeagueFields
  implements OnlyFieldsOf<z.input<typeof newLeague>, CreateLeagueInput>
{
  @Field(() => String, { description: "Up to 100 characters." })
  name!: string;

  @Field(() => DateTime, { description: "Plays count from this instant." })
  startsAt!: Date;

  @Field(() => DateTime, { description: "Plays count before this instant." })
  endsAt!: Date;

  @Field(() => [Float], { description: "The points of the first place, the second and so on." })
  placePoints!: number[];

  @Field(() => Int, { defaultValue: 2, description: "A play with fewer players gives no points." })
  minPlayers!: number;
}

@InputType({ description: "Changes to a league. What is omitted stays; null clears a field that a league may lack." })
export class UpdateLeagueInput
  extends OptionalLeagueFields
  implements OnlyFieldsOf<z.input<typeof leagueChanges>, UpdateLeagueInput>
{
  @Field(() => String, { nullable: true, description: "Another name." })
  name?: string | null;

  @Field(() => DateTime, { nullable: true, description: "Another start." })
  startsAt?: Date | null;

  @Field(() => DateTime, { nullable: true, description: "Another end." })
  endsAt?: Date | null;

  @Field(() => [Float], { nullable: true, description: "Other points, also for the plays so far." })
  placePoints?: number[] | null;

  @Field(() => Int, { nullable: true, description: "From 2." })
  minPlayers?: number | null;
}

@ArgsType()
export class LeaguesArgs
  extends ConnectionArgs
  implements OnlyFieldsOf<Parameters<typeof listLeagues>[1], LeaguesArgs>
{
  @Field(() => Boolean, { nullable: true, description: "False gives the running and coming ones." })
  hasEnded?: boolean | null;
}
