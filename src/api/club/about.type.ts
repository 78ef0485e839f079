import { Field, InputType, ObjectType } from "type-graphql";
import type { About } from "../../domain/club/club.ts";
import type { ClubPart, JoinPolicy } from "../../domain/core/club-settings.ts";
import { LongText } from "../../graphql/decorators.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { TimeZone } from "../../graphql/scalars.ts";

export const JoinPolicyEnum = enumType<JoinPolicy>("JoinPolicy", "Who may sign up. An invitation works under each.", {
  OPEN: "Anyone.",
  CODE: "Whoever gives the sign-up code.",
  APPROVAL: "Anyone may ask, and an admin answers.",
  INVITATION: "Only those who are invited.",
});

export const ClubPartEnum = enumType<ClubPart>(
  "ClubPart",
  "What a club can leave out of its web app and its notifications.",
  {
    QUESTS: "Quests, with points, ranks and regions.",
    ARCADE: "The built-in games.",
    PLAYS: "Logged plays, with ratings and statistics.",
    TOURNAMENTS: "Tournaments and leagues.",
  },
);

@InputType("LinkInput", { description: "A page that the club points members to." })
@ObjectType("Link", { description: "A page that the club points members to." })
export class LinkType implements OnlyFieldsOf<About["links"][number], LinkType> {
  @Field(() => String, { description: "The text to show." })
  label!: string;

  @Field(() => String, { description: "An http or https address." })
  url!: string;
}

@ObjectType("About", { description: "The community and its server." })
export class AboutType implements About {
  @Field(() => String, { description: "The community's name." })
  name!: string;

  @LongText()
  @Field(() => String, { nullable: true, description: "What the club says of itself, with emphasis, lists and links." })
  description!: string | null;

  @LongText()
  @Field(() => String, { nullable: true, description: "Its rules, in the same form." })
  rules!: string | null;

  @Field(() => JoinPolicyEnum, { description: "Who may sign up." })
  joinPolicy!: JoinPolicy;

  @Field(() => [ClubPartEnum], { description: "The parts that it does not use. Their data and API stay." })
  hiddenParts!: ClubPart[];

  @Field(() => [String], {
    description: "The fields of `UpdateClubInput` that have been set, even if to their default.",
  })
  chosenFields!: string[];

  @Field(() => String, { description: "The release of Guildhall that is running." })
  version!: string;

  @Field(() => String, { nullable: true, description: "Where to write to the admins." })
  contactEmail!: string | null;

  @Field(() => [LinkType], { description: "The club's links, in their order." })
  links!: LinkType[];

  @Field(() => TimeZone, {
    nullable: true,
    description: "The club's zone, if it has set one. New players and sessions take it when they name none.",
  })
  timeZone!: string | null;

  @Field(() => Boolean, { description: "Whether guests can see the coming public sessions, in `schedule`." })
  hasPublicSchedule!: boolean;

  @Field(() => Boolean, { description: "Whether `postQuest` is refused to everyone but admins." })
  onlyAdminsPostQuests!: boolean;

  @Field(() => Boolean, { description: "Whether the server sends e-mail." })
  sendsEmail!: boolean;
}
