import { ArgsType, Field, ID } from "type-graphql";
import type { z } from "zod";
import type { boardFilter } from "../../domain/scores/board-span.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ArgsType()
export class BoardArgs implements OnlyFieldsOf<z.input<typeof boardFilter>, BoardArgs> {
  @Field(() => ID, { nullable: true, description: "Only the players who are at home in this region." })
  regionId?: string | null;

  @Field(() => DateTime, { nullable: true, description: "Count only points from this instant on." })
  since?: Date | null;

  @Field(() => DateTime, { nullable: true, description: "Count only points from before this instant." })
  until?: Date | null;
}
