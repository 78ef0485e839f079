import { Field, InputType } from "type-graphql";
import type { z } from "zod";
import type { playerChanges } from "../../domain/admin/manage-accounts.ts";
import type { Role } from "../../domain/players/player-reads.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { RoleEnum } from "../players/player.type.ts";

@InputType({ description: "An admin's changes to a player. What is omitted stays." })
export class UpdatePlayerInput implements OnlyFieldsOf<z.input<typeof playerChanges>, UpdatePlayerInput> {
  @Field(() => String, { nullable: true, description: "Under the same rules as at sign-up." })
  username?: string | null;

  @Field(() => String, { nullable: true, description: "The name to show, up to 100 characters." })
  name?: string | null;

  @Field(() => RoleEnum, { nullable: true, description: "As with `setRole`." })
  role?: Role | null;

  @Field(() => Boolean, { nullable: true, description: "As with `setSuspended`." })
  isSuspended?: boolean | null;
}
