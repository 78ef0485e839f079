import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { lastUseOf } from "../../domain/players/token-uses.ts";
import {
  createToken,
  isCurrentToken,
  listTokens,
  revokeToken,
  type Login,
  type Token,
} from "../../domain/players/tokens.ts";
import { IdArg, PasswordArg, Secret, TextArg } from "../../graphql/decorators.ts";
import { OwnAccount } from "../../graphql/guard.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { LoginType, TokenType } from "./token.type.ts";

@Resolver(() => TokenType)
export class TokenResolver {
  @OwnAccount()
  @Query(() => [TokenType], { description: "The caller's working tokens, oldest first, without their secrets." })
  tokens(@Ctx("scope") scope: Scope): Promise<Token[]> {
    return listTokens(scope);
  }

  @Secret()
  @Mutation(() => LoginType, {
    description: "Makes a token for a bot or a script, which works until it is revoked or expires.",
  })
  createToken(
    @Ctx("scope") scope: Scope,
    @TextArg("name", "What it is for, in up to 100 characters.") name: string,
    @PasswordArg() password: string | null | undefined,
    @Arg("readOnly", () => Boolean, { defaultValue: false, description: "Refuse it for every mutation." })
    readOnly: boolean,
    @Arg("expiresAt", () => DateTime, { nullable: true, description: "When it stops working. Never, when omitted." })
    expiresAt: Date | null | undefined,
  ): Promise<Login> {
    return createToken(scope, { name, password, readOnly, expiresAt });
  }

  @OwnAccount()
  @Mutation(() => ID, { description: "Ends one of the caller's tokens, from the next request on, and returns its id." })
  revokeToken(@Ctx("scope") scope: Scope, @IdArg("The id from `tokens`.") id: string): Promise<number> {
    return revokeToken(scope, id);
  }

  @FieldResolver(() => Boolean, { description: "Whether it sent this request." })
  isCurrent(@Ctx("scope") scope: Scope, @Root() token: Token): boolean {
    return isCurrentToken(scope, token);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: "When it was last used, to within a minute. Null if no use is known.",
  })
  lastUsedAt(@Ctx("scope") scope: Scope, @Root() token: Token): Date | null {
    return lastUseOf(scope, token);
  }
}
