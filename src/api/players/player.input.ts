import { ArgsType, Field, ID, InputType } from "type-graphql";
import type { Role } from "../../domain/players/player-reads.ts";
import { ConnectionArgs } from "../core/connection.ts";
import { RoleEnum } from "./player.type.ts";

@InputType({ description: "Narrows a list of players. Every field that is given must match." })
class PlayerFilter {
  @Field(() => String, { nullable: true, description: "Part of the username or of the name." })
  search?: string | null;

  @Field(() => ID, { nullable: true, description: "Is at home in this region." })
  regionId?: string | null;

  @Field(() => RoleEnum, { nullable: true, description: "Has this role." })
  role?: Role | null;

  @Field(() => Boolean, { nullable: true, description: "Is, or is not, suspended." })
  isSuspended?: boolean | null;
}

@ArgsType()
export class PlayersArgs extends ConnectionArgs {
  @Field(() => PlayerFilter, { nullable: true, description: "Everyone, when omitted." })
  filter?: PlayerFilter | null;
}
