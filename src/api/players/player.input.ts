import { ArgsType, Field, ID, InputType } from "type-graphql";
import type { z } from "zod";
import type { playerFilter } from "../../domain/players/player-fields.ts";
import type { listPlayers, Role } from "../../domain/players/player-reads.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { RoleEnum } from "./player.type.ts";

@InputType({ description: "Narrows a list of players. Every field that is given must match." })
class PlayerFilter implements OnlyFieldsOf<z.input<typeof playerFilter>, PlayerFilter> {
  @Field(() => String, { nullable: true, description: "Part of the username or of the name." })
  search?: string | null;

  @Field(() => ID, { nullable: true, description: "Is at home in this region." })
  regionId?: string | null;

  @Field(() => RoleEnum, { nullable: true, description: "Has this role." })
  role?: Role | null;

  @Field(() => Boolean, { nullable: true, description: "Is, or is not, suspended." })
  isSuspended?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "With true, an admin gets those who await approval in place of the members.",
  })
  awaitsApproval?: boolean | null;

  @Field(() => String, { nullable: true, description: "Part of the e-mail address. For admins." })
  email?: string | null;

  @Field(() => [ID], { nullable: true, description: "Is one of these, at most 100." })
  ids?: string[] | null;
}

@ArgsType()
export class PlayersArgs
  extends ConnectionArgs
  implements OnlyFieldsOf<Parameters<typeof listPlayers>[1], PlayersArgs>
{
  @Field(() => PlayerFilter, { nullable: true, description: "Everyone, when omitted." })
  filter?: PlayerFilter | null;
}
