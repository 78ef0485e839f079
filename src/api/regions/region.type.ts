import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Region } from "../../domain/regions/region-reads.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";

/** Guests read this type, so it must never lead to a player. */
@ObjectType("Region", {
  implements: NodeInterface,
  description: "A part of the community, with its own quests and leaderboard.",
})
export class RegionType implements OnlyFieldsOf<Region, RegionType> {
  @Field(() => ID, { description: "The region's id." })
  id!: number;

  @Field(() => String, { description: "Unique, whatever its case." })
  name!: string;

  @Field(() => Int, { description: "How many players are at home here." })
  playerCount!: number;
}
