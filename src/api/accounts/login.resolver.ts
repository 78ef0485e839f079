import { Arg, Ctx, FieldResolver, Mutation, Resolver, Root } from "type-graphql";
import { resetPassword } from "../../domain/admin/password-reset.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { logIn } from "../../domain/players/log-in.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { signUp } from "../../domain/players/sign-up.ts";
import { type Login, logOut } from "../../domain/players/tokens.ts";
import { type Context, renewScope } from "../core/context.ts";
import { Secret, TextArg } from "../core/decorators.ts";
import { Public } from "../core/guard.ts";
import { PlayerType } from "../players/player.type.ts";
import { SignUpInput } from "./account.input.ts";
import { LoginType } from "./token.type.ts";

@Resolver(() => LoginType)
export class LoginResolver {
  @Public()
  @Mutation(() => LoginType, { description: "Public. Creates an account and logs it in." })
  signUp(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => SignUpInput, { description: "The account." }) input: SignUpInput,
  ): Promise<Login> {
    return signUp(scope, input);
  }

  @Public()
  @Mutation(() => LoginType, { description: "Public. Gives a token that lasts 30 days from its last use." })
  logIn(
    @Ctx("scope") scope: Scope,
    @TextArg("login", "The username or the e-mail address.") login: string,
    @TextArg("password", "The account's password.") password: string,
  ): Promise<Login> {
    return logIn(scope, { login, password });
  }

  @Public()
  @Mutation(() => LoginType, {
    description:
      "Public. Sets a new password and logs in. The player's other tokens and their calendar address end, as does each identity whose provider did not verify their address.",
  })
  resetPassword(
    @Ctx("scope") scope: Scope,
    @TextArg("code", "From the mail of `requestPasswordReset`, or an admin's `createPasswordReset`.") code: string,
    @TextArg("password", "The new one, of 8 to 256 characters.") password: string,
  ): Promise<Login> {
    return resetPassword(scope, { code, password });
  }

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
