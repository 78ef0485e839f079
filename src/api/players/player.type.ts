import { Field, ID, Int, ObjectType } from "type-graphql";
import type { Player, Role } from "../../domain/players/player-reads.ts";
import { connectionOf } from "../../graphql/connection.ts";
import { enumType } from "../../graphql/enum-type.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime, TimeZone } from "../../graphql/scalars.ts";

export const RoleEnum = enumType<Role>("Role", "What a player may do.", {
  MEMBER: "Manages what they made themselves.",
  BOT: "A member who may also take and give up seats for others, in public sessions.",
  ADMIN: "Runs the community, and may do to anything what its owner may.",
});

@ObjectType("Player", { implements: NodeInterface, description: "A member of the community." })
export class PlayerType implements OnlyFieldsOf<Player, PlayerType> {
  @Field(() => ID, { description: "Stays the same when the username changes." })
  id!: number;

  @Field(() => String, { description: "The name to show. Others may have the same one." })
  name!: string;

  @Field(() => String, { description: "Unique, whatever its case." })
  username!: string;

  @Field(() => String, { nullable: true, description: "What they say of themselves, as plain text." })
  bio!: string | null;

  @Field(() => Boolean, { description: "Whether all members may read `email`." })
  showsEmail!: boolean;

  @Field(() => RoleEnum, { description: "The first account is an admin." })
  role!: Role;

  @Field(() => Boolean, { description: "Whether an admin has shut them out." })
  isSuspended!: boolean;

  @Field(() => Boolean, { description: "Whether they have asked to join. Only they and admins see them meanwhile." })
  awaitsApproval!: boolean;

  @Field(() => TimeZone, { description: "The default zone of the sessions they create." })
  timeZone!: string;

  @Field(() => DateTime, { description: "When they signed up." })
  createdAt!: Date;

  @Field(() => Int, { description: "The sum of `scoreEntries`. It is never negative." })
  score!: number;
}

export const PlayerConnection = connectionOf("Player", PlayerType);
