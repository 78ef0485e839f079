import { ArgsType, Field, ID, InputType } from "type-graphql";
import type { z } from "zod";
import { listAnnouncements } from "../../domain/announcements/announcement-reads.ts";
import { announcementChanges, newAnnouncement } from "../../domain/announcements/announcements.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

const TITLE = "Up to 120 characters.";
const TEXT = "Up to 5,000 characters.";

@InputType({ description: "A new announcement. With neither a session nor a series, it is for the whole club." })
export class PostAnnouncementInput implements OnlyFieldsOf<z.input<typeof newAnnouncement>, PostAnnouncementInput> {
  @Field(() => String, { description: TITLE })
  title!: string;

  @Field(() => String, { description: TEXT })
  text!: string;

  @Field(() => ID, {
    nullable: true,
    description: "Writes to its hosts, and to those who have a seat, wait for one, or may come.",
  })
  sessionId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description: "Writes to its hosts, its regulars, and the people of its coming dates.",
  })
  seriesId?: string | null;

  @Field(() => DateTime, { nullable: true, description: "It leads its readers' Home until then." })
  pinnedUntil?: Date | null;
}

@InputType({ description: "Changes to an announcement. What is omitted stays." })
export class UpdateAnnouncementInput implements OnlyFieldsOf<
  z.input<typeof announcementChanges>,
  UpdateAnnouncementInput
> {
  @Field(() => String, { nullable: true, description: TITLE })
  title?: string | null;

  @Field(() => String, { nullable: true, description: TEXT })
  text?: string | null;

  @Field(() => DateTime, { nullable: true, description: "Null unpins it." })
  pinnedUntil?: Date | null;
}

@ArgsType()
export class AnnouncementsArgs
  extends ConnectionArgs
  implements OnlyFieldsOf<Parameters<typeof listAnnouncements>[1], AnnouncementsArgs>
{
  @Field(() => Boolean, { nullable: true, description: "Is, or is not, pinned now." })
  isPinned?: boolean | null;

  @Field(() => ID, { nullable: true, description: "Lists those of this session instead." })
  sessionId?: string | null;

  @Field(() => ID, { nullable: true, description: "Lists those of this series instead." })
  seriesId?: string | null;
}
