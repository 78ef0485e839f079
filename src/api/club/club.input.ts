import { Field, InputType, Int } from "type-graphql";
import type { z } from "zod";
import { clubChanges } from "../../domain/club/club-fields.ts";
import type { ClubPart, JoinPolicy } from "../../domain/core/club-settings.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { TimeZone } from "../../graphql/scalars.ts";
import { ClubPartEnum, JoinPolicyEnum, LinkType } from "./about.type.ts";

@InputType({ description: "Changes to the club. What is omitted stays; null clears a field that a club may lack." })
export class UpdateClubInput implements OnlyFieldsOf<z.input<typeof clubChanges>, UpdateClubInput> {
  @Field(() => String, { nullable: true, description: "Up to 100 characters." })
  name?: string | null;

  @Field(() => String, { nullable: true, description: "For the front page, up to 5,000 characters." })
  description?: string | null;

  @Field(() => String, { nullable: true, description: "For the front page, up to 5,000 characters." })
  rules?: string | null;

  @Field(() => TimeZone, { nullable: true, description: "Existing players and sessions keep theirs." })
  timeZone?: string | null;

  @Field(() => String, { nullable: true, description: "Anyone can read it." })
  contactEmail?: string | null;

  @Field(() => [LinkType], { nullable: true, description: "All of them, at most 20." })
  links?: LinkType[] | null;

  @Field(() => JoinPolicyEnum, {
    nullable: true,
    description: "Those who await approval go on waiting under any other.",
  })
  joinPolicy?: JoinPolicy | null;

  @Field(() => String, { nullable: true, description: "Up to 100 characters. The policy `CODE` needs it." })
  signUpCode?: string | null;

  @Field(() => Boolean, { nullable: true, description: "Shows the coming public sessions to anyone." })
  hasPublicSchedule?: boolean | null;

  @Field(() => [ClubPartEnum], { nullable: true, description: "All of them." })
  hiddenParts?: ClubPart[] | null;

  @Field(() => Boolean, { nullable: true, description: "Refuses `postQuest` to everyone else." })
  onlyAdminsPostQuests?: boolean | null;

  @Field(() => [Int], { nullable: true, description: "Five numbers, each up to 1,000,000." })
  questRewards?: number[] | null;
}
