import { Arg, Ctx, Extensions, ID, Mutation, Query, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { ownAccount, type Account } from "../../domain/players/account-overview.ts";
import { changeEmail, changePassword, deleteAccount, updateProfile } from "../../domain/players/account.ts";
import { myData } from "../../domain/players/my-data.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { PasswordArg, TextArg } from "../../graphql/decorators.ts";
import { OwnAccount } from "../../graphql/guard.ts";
import { UpdateProfileInput } from "./account.input.ts";
import { AccountType } from "./account.type.ts";
import { PlayerType } from "./player.type.ts";

@Resolver()
export class AccountResolver {
  @OwnAccount()
  @Query(() => AccountType, { description: "How the caller logs in and is reached." })
  account(@Ctx("scope") scope: Scope): Promise<Account> {
    return ownAccount(scope);
  }

  @OwnAccount()
  @Extensions({ weight: 60_000 })
  @Query(() => String, { description: "Everything stored about the caller, as JSON text. Costs 60,000." })
  myData(@Ctx("scope") scope: Scope): Promise<string> {
    return myData(scope);
  }

  @OwnAccount()
  @Mutation(() => PlayerType, { description: "Changes the caller's profile." })
  updateProfile(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => UpdateProfileInput, { description: "What to change." }) input: UpdateProfileInput,
  ): Promise<Player> {
    return updateProfile(scope, input);
  }

  @OwnAccount()
  @Mutation(() => PlayerType, {
    description:
      "Changes the caller's e-mail address, which is then unverified. Where e-mail is on, both addresses are told.",
  })
  changeEmail(
    @Ctx("scope") scope: Scope,
    @TextArg("email", "The new address.") email: string,
    @PasswordArg() password: string | null | undefined,
  ): Promise<Player> {
    return changeEmail(scope, { email, password });
  }

  @OwnAccount()
  @Mutation(() => PlayerType, { description: "Sets the caller's password and ends all their tokens but this one." })
  changePassword(
    @Ctx("scope") scope: Scope,
    @PasswordArg("currentPassword") currentPassword: string | null | undefined,
    @TextArg("newPassword", "8 to 256 characters.") newPassword: string,
  ): Promise<Player> {
    return changePassword(scope, { currentPassword, newPassword });
  }

  @OwnAccount()
  @Mutation(() => ID, {
    description:
      "Deletes the caller for good and returns their id. Their seats are freed, and each coming session of theirs passes to a co-host or its longest-seated player. The last admin cannot leave.",
  })
  deleteAccount(@Ctx("scope") scope: Scope, @PasswordArg() password: string | null | undefined): Promise<number> {
    return deleteAccount(scope, password);
  }
}
