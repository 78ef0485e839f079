import { Arg, Ctx, Extensions, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { findPendingReset, resetPassword, type PendingReset } from "../../domain/admin/password-reset.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { logIn } from "../../domain/players/log-in.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { signUp } from "../../domain/players/sign-up.ts";
import { logOut, type Login } from "../../domain/players/tokens.ts";
import { renewScope, type Context } from "../../graphql/context.ts";
import { Secret, TextArg } from "../../graphql/decorators.ts";
import { OwnAccount, Public } from "../../graphql/guard.ts";
import { SignUpInput } from "./account.input.ts";
import { PendingResetType } from "./account.type.ts";
import { PlayerType } from "./player.type.ts";
import { LoginType } from "./token.type.ts";

@Resolver(() => LoginType)
export class LoginResolver {
  @Public()
  @Mutation(() => LoginType, { description: "Public. Creates an account and logs it in." })
  signUp(
    @Ctx() { scope, client }: Context,
    @Arg("input", () => SignUpInput, { description: "The account." }) input: SignUpInput,
  ): Promise<Login> {
    return signUp(scope, client, input);
  }

  @Public()
  @Extensions({ weight: 4000 })
  @Mutation(() => LoginType, {
    description: "Public. Gives a token that lasts 30 days from its last use. Costs 4,000.",
  })
  logIn(
    @Ctx() { scope, client }: Context,
    @TextArg("login", "The username or the e-mail address.") login: string,
    @TextArg("password", "The account's password.") password: string,
  ): Promise<Login> {
    return logIn(scope, client, { login, password });
  }

  @Public()
  @Query(() => PendingResetType, { nullable: true, description: "Public. Reads a reset code without using it up." })
  pendingReset(
    @Ctx("scope") scope: Scope,
    @TextArg("code", "As for `resetPassword`.") code: string,
  ): Promise<PendingReset | null> {
    return findPendingReset(scope, code);
  }

  @Public()
  @Mutation(() => LoginType, {
    description:
      "Public. Sets a new password and logs in. The player's other tokens and their calendar address end. `pendingReset` lists them.",
  })
  resetPassword(
    @Ctx() { scope, client }: Context,
    @TextArg("code", "From the mail of `requestPasswordReset`, or an admin's `createPasswordReset`.") code: string,
    @TextArg("password", "The new one, of 8 to 256 characters.") password: string,
    @Arg("keepIdentityIds", () => [ID], {
      nullable: true,
      description:
        "The identities that stay linked, from `pendingReset`. If omitted, those whose provider verified the account's address.",
    })
    keepIdentityIds?: string[] | null,
  ): Promise<Login> {
    return resetPassword(scope, client, { code, password, keepIdentityIds });
  }

  @OwnAccount()
  @Mutation(() => Boolean, { description: "Ends the token that sent this request. Always true." })
  logOut(@Ctx("scope") scope: Scope): Promise<boolean> {
    return logOut(scope);
  }

  @Secret()
  @FieldResolver(() => String, { description: "Send it as `Authorization: Bearer <token>`. It cannot be shown again." })
  token(@Root() login: Login): string {
    return login.secret;
  }

  @FieldResolver(() => PlayerType, { description: "The token's player. All beneath it is answered as if to them." })
  player(@Ctx() context: Context, @Root() login: Login): Player {
    renewScope(context, login.caller);
    return login.caller.player;
  }
}
