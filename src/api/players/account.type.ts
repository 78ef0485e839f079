import { Field, ID, ObjectType } from "type-graphql";
import type { PendingReset } from "../../domain/admin/password-reset.ts";
import type { Account, Identity } from "../../domain/players/account-overview.ts";
import { NotificationKindEnum } from "../../graphql/notification-kind.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";

@ObjectType("Identity", { description: "An account at a sign-in provider, with which its player can log in." })
class IdentityType implements OnlyFieldsOf<Identity, IdentityType> {
  @Field(() => ID, { description: "What `unlinkIdentity` takes." })
  id!: number;

  @Field(() => String, { description: "The `key` of its `SignInProvider`." })
  provider!: string;

  @Field(() => String, { description: "What the provider called that account when it was linked." })
  label!: string;
}

@ObjectType("Account", { description: "How a player logs in and is reached. It is for that player alone." })
export class AccountType implements OnlyFieldsOf<Account, AccountType> {
  @Field(() => Boolean, { description: "Notifications are sent by e-mail only once this is true." })
  isEmailVerified!: boolean;

  @Field(() => Boolean, { description: "False for an account that was made by signing in elsewhere." })
  hasPassword!: boolean;

  @Field(() => Boolean, { description: "Whether `createCalendarUrl` would replace an address." })
  hasCalendarUrl!: boolean;

  @Field(() => Boolean, { description: "Whether other members are kept from listing their coming sessions." })
  hidesComingSessions!: boolean;

  @Field(() => [IdentityType], { description: "Up to ten, oldest first." })
  identities!: Identity[];

  @Field(() => [NotificationKindEnum], { description: "The kinds of notification that are also sent by e-mail." })
  emailKinds!: string[];
}

@ObjectType("PendingReset", { description: "The account that a reset code is for, and its other ways in." })
export class PendingResetType implements PendingReset {
  @Field(() => String, { description: "Whose password the code sets." })
  username!: string;

  @Field(() => [IdentityType], { description: "`resetPassword` keeps those in `keepIdentityIds`." })
  identities!: Identity[];

  @Field(() => [String], { description: "The named tokens, such as those of bots, that the reset ends." })
  tokenNames!: string[];

  @Field(() => Boolean, { description: "Whether there is a calendar address, which the reset ends." })
  hasCalendarUrl!: boolean;
}
