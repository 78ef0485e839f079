import { Field, Int, ObjectType } from "type-graphql";
import type { About, ClubOverview } from "../../domain/club/club.ts";
import { AboutType } from "./about.type.ts";

@ObjectType("ClubSettings", { description: "The club's settings, for admins." })
export class ClubSettingsType implements ClubOverview {
  @Field(() => AboutType, { description: "Those that are public." })
  about!: About;

  @Field(() => String, { nullable: true, description: "What `signUp` needs under the policy `CODE`." })
  signUpCode!: string | null;

  @Field(() => [Int], { description: "What a new quest pays at each of the five ranks." })
  questRewards!: number[];

  @Field(() => [String], { description: "The fields of `UpdateClubInput` that the environment fixes." })
  lockedFields!: string[];
}
