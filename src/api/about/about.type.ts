import { Field, ObjectType } from "type-graphql";
import type { About } from "../../domain/players/community.ts";
import { TimeZone } from "../../graphql/scalars.ts";

@ObjectType("Link", { description: "A page that the operator points members to." })
class LinkType {
  @Field(() => String, { description: "The text to show." })
  label!: string;

  @Field(() => String, { description: "An http or https address." })
  url!: string;
}

@ObjectType("About", { description: "The community and its server." })
export class AboutType implements About {
  @Field(() => String, { description: "The community's name." })
  name!: string;

  @Field(() => String, { description: "The release of Guildhall that is running." })
  version!: string;

  @Field(() => String, { nullable: true, description: "Where to write to the operator." })
  contactEmail!: string | null;

  @Field(() => [LinkType], { description: "The operator's links, in their order." })
  links!: LinkType[];

  @Field(() => TimeZone, {
    nullable: true,
    description: "The club's zone, if the operator has set one. New players and sessions take it when they name none.",
  })
  timeZone!: string | null;

  @Field(() => Boolean, { description: "Whether guests can see the coming public sessions, in `schedule`." })
  hasPublicSchedule!: boolean;

  @Field(() => Boolean, { description: "Whether `postQuest` is refused to everyone but admins." })
  onlyAdminsPostQuests!: boolean;

  @Field(() => Boolean, { description: "Whether the server sends e-mail." })
  sendsEmail!: boolean;
}
