import { ArgsType, Field, ID } from "type-graphql";
import { DateTime } from "../core/scalars.ts";

@ArgsType()
export class BoardArgs {
  @Field(() => ID, { nullable: true, description: "Only the players who are at home in this region." })
  regionId?: string | null;

  @Field(() => DateTime, { nullable: true, description: "Count only points from this instant on." })
  since?: Date | null;

  @Field(() => DateTime, { nullable: true, description: "Count only points from before this instant." })
  until?: Date | null;
}
