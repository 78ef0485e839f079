import { ArgsType, Field, ObjectType } from "type-graphql";
import type { Change, ChangeListArgs } from "../../domain/changes/change-reads.ts";
import { ConnectionArgs, connectionOf } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ObjectType("Change", { description: "One entry of the club's log of changes. It holds ids, and no content." })
export class ChangeType implements OnlyFieldsOf<Change, ChangeType> {
  @Field(() => String, {
    description: "Such as `session.changed`, `seat.promoted`, `play.confirmed` or `poll.closed`.",
  })
  type!: string;

  @Field(() => DateTime, { description: "When it happened. The log's order is that of the commits, and may differ." })
  at!: Date;
}

export const ChangeConnection = connectionOf("Change", ChangeType);

export const TYPES =
  "Only entries of these types, at most 100. `seat.*` stands for all that begin so. All, when omitted.";

@ArgsType()
export class ChangesArgs extends ConnectionArgs implements OnlyFieldsOf<ChangeListArgs, ChangesArgs> {
  @Field(() => [String], { nullable: true, description: TYPES })
  types?: string[] | null;
}
