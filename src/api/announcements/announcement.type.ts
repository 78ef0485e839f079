import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Announcement } from "../../domain/announcements/announcement-reads.ts";
import type { Reach } from "../../domain/announcements/announcements.sql.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { LongText } from "../../graphql/decorators.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ObjectType("Announcement", {
  implements: NodeInterface,
  description: "A message to the club, or to a session's or a series' people.",
})
export class AnnouncementType implements OnlyFieldsOf<Announcement, AnnouncementType> {
  @Field(() => ID, { description: "The announcement's id." })
  id!: number;

  @Field(() => String, { description: "Its heading, and the subject of its mail." })
  title!: string;

  @LongText()
  @Field(() => String, { description: "The app and mail show its emphasis, lists and links." })
  text!: string;

  @Field(() => DateTime, { nullable: true, description: "It leads its readers' Home until then." })
  pinnedUntil!: Date | null;

  @Field(() => DateTime, { description: "When it was posted." })
  createdAt!: Date;
}

export const AnnouncementConnection = connectionOf("Announcement", AnnouncementType);

@ObjectType("Audience", { description: "Whom an announcement would reach, apart from its author." })
export class AudienceType implements Reach {
  @Field(() => Int, { description: "All who get a notification." })
  members!: number;

  @Field(() => Int, { description: "Those of them who also get an e-mail." })
  byEmail!: number;

  @Field(() => Int, { description: "Those who also get a push. Some get both." })
  byPush!: number;

  @Field(() => Int, { description: "Those who get neither." })
  onlyInApp!: number;

  @Field(() => Boolean, { description: "Whether it is also posted to Discord." })
  isSentToDiscord!: boolean;
}
