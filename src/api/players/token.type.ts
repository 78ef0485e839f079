import { Field, ID, ObjectType } from "type-graphql";
import type { Token } from "../../domain/players/tokens.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { DateTime } from "../../graphql/scalars.ts";

@ObjectType("Login", { description: "A new token and whose it is." })
export class LoginType {}

@ObjectType("Token", {
  implements: NodeInterface,
  description: "A way into an account: a login, or a named token for a bot.",
})
export class TokenType implements OnlyFieldsOf<Token, TokenType> {
  @Field(() => ID, { description: "What `revokeToken` takes." })
  id!: number;

  @Field(() => String, { nullable: true, description: "Null for a login." })
  name!: string | null;

  @Field(() => DateTime, { description: "When it was issued." })
  createdAt!: Date;

  @Field(() => DateTime, {
    nullable: true,
    description: "A login ends 30 days after its last use. A named token has the time that it was made with, if any.",
  })
  expiresAt!: Date | null;

  @Field(() => Boolean, { description: "Whether it is refused for every mutation." })
  isReadOnly!: boolean;
}
