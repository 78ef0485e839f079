import { Arg, Authorized, Ctx, Mutation, Resolver } from "type-graphql";
import { AccountType } from "../../api/players/account.type.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Account } from "../../domain/players/account-overview.ts";
import { setEmailKinds, verifyEmail } from "../../domain/players/mailbox.ts";
import { TextArg } from "../../graphql/decorators.ts";
import { OwnAccount, Public } from "../../graphql/guard.ts";
import { NotificationKindEnum } from "../../graphql/notification-kind.ts";
import { requestEmailVerification, requestPasswordReset, sendTestMail } from "./mail-requests.ts";

@Resolver()
export class MailResolver {
  @Public()
  @Mutation(() => Boolean, {
    description:
      "Public. Mails a code for `resetPassword`, if `About.sendsEmail` and the address is verified. True, whether or not the account exists.",
  })
  requestPasswordReset(
    @Ctx("scope") scope: Scope,
    @TextArg("login", "The username or the e-mail address.") login: string,
  ): Promise<boolean> {
    return requestPasswordReset(scope, { login });
  }

  @OwnAccount()
  @Mutation(() => Boolean, { description: "Mails a code for `verifyEmail`. False if the address is verified already." })
  requestEmailVerification(@Ctx("scope") scope: Scope): Promise<boolean> {
    return requestEmailVerification(scope);
  }

  @OwnAccount()
  @Mutation(() => Boolean, { description: "Verifies the caller's address, to which the code was sent. Always true." })
  verifyEmail(@Ctx("scope") scope: Scope, @TextArg("code", "From the mail.") code: string): Promise<boolean> {
    return verifyEmail(scope, code);
  }

  @Authorized("ADMIN")
  @Mutation(() => String, {
    description: "Admin. Mails the caller at once, and returns their address. A refusal says what to do.",
  })
  sendTestMail(@Ctx("scope") scope: Scope): Promise<string> {
    return sendTestMail(scope);
  }

  @Mutation(() => AccountType, { description: "Chooses which notifications the caller also gets by e-mail." })
  setEmailKinds(
    @Ctx("scope") scope: Scope,
    @Arg("kinds", () => [NotificationKindEnum], { description: "All that are wanted." }) kinds: string[],
  ): Promise<Account> {
    return setEmailKinds(scope, kinds);
  }
}
