import { Arg, Ctx, Mutation, Query, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import type { Account } from "../../domain/players/account-overview.ts";
import type { Login } from "../../domain/players/tokens.ts";
import { finishSignIn, linkIdentity, unlinkIdentity } from "../../domain/sign-in/identities.ts";
import { findPendingSignIn, type PendingSignIn } from "../../domain/sign-in/tickets.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg, OptionalTextArg, TextArg } from "../../graphql/decorators.ts";
import { OwnAccount, Public } from "../../graphql/guard.ts";
import { AccountType } from "../players/account.type.ts";
import { LoginType } from "../players/token.type.ts";
import { FinishSignInInput } from "./sign-in.input.ts";
import { PendingSignInType } from "./sign-in.type.ts";

@Resolver()
export class SignInResolver {
  @Public()
  @Query(() => PendingSignInType, { nullable: true, description: "Public. Reads a ticket without using it up." })
  pendingSignIn(
    @Ctx("scope") scope: Scope,
    @TextArg("ticket", "From `/signin#<ticket>`.") ticket: string,
  ): Promise<PendingSignIn | null> {
    return findPendingSignIn(scope, ticket);
  }

  @Public()
  @Mutation(() => LoginType, {
    description:
      "Public. Logs in with a provider's ticket, and on a first visit signs up. A refusal leaves the ticket good.",
  })
  finishSignIn(
    @Ctx() { scope, client }: Context,
    @Arg("input", () => FinishSignInInput, { description: "The ticket." }) input: FinishSignInInput,
  ): Promise<Login> {
    return finishSignIn(scope, client, input);
  }

  @OwnAccount()
  @Mutation(() => AccountType, { description: "Lets the caller log in with the ticket's identity from now on." })
  linkIdentity(
    @Ctx("scope") scope: Scope,
    @TextArg("ticket", "From `/signin#<ticket>`.") ticket: string,
    @OptionalTextArg("password", "The caller's password. A login of the last ten minutes needs none.")
    password?: string | null,
  ): Promise<Account> {
    return linkIdentity(scope, ticket, password);
  }

  @OwnAccount()
  @Mutation(() => AccountType, {
    description:
      "Removes one of the caller's identities, unless it is their last way to log in. The logins that it made end, but for this one.",
  })
  unlinkIdentity(@Ctx("scope") scope: Scope, @IdArg("The id from `Account.identities`.") id: string): Promise<Account> {
    return unlinkIdentity(scope, id);
  }
}
