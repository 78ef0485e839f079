import { Arg, Ctx, FieldResolver, Mutation, Resolver } from "type-graphql";
import { AboutType } from "../../api/club/about.type.ts";
import { AccountType } from "../../api/players/account.type.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Account } from "../../domain/players/account-overview.ts";
import type { Context } from "../../graphql/context.ts";
import { TextArg } from "../../graphql/decorators.ts";
import { NotificationKindEnum } from "../../graphql/notification-kind.ts";
import { publicPushKey } from "./push-keys.ts";
import { addPushSubscription, pushKinds, removePushSubscription, setPushKinds } from "./push-subscriptions.ts";
import { PushSubscriptionInput } from "./push.input.ts";

@Resolver(() => AccountType)
export class PushResolver {
  @Mutation(() => Boolean, {
    description: "Pushes the caller's notifications to a browser, until the token of this request ends. Always true.",
  })
  addPushSubscription(
    @Ctx() { scope, client }: Context,
    @Arg("input", () => PushSubscriptionInput, { description: "The browser's subscription." })
    input: PushSubscriptionInput,
  ): Promise<boolean> {
    return addPushSubscription(scope, client.origin, input);
  }

  @Mutation(() => Boolean, { description: "Ends the pushes to one browser. False if the caller had none there." })
  removePushSubscription(
    @Ctx("scope") scope: Scope,
    @TextArg("endpoint", "As it was added.") endpoint: string,
  ): Promise<boolean> {
    return removePushSubscription(scope, { endpoint });
  }

  @Mutation(() => AccountType, { description: "Chooses which notifications are pushed to the caller's devices." })
  setPushKinds(
    @Ctx("scope") scope: Scope,
    @Arg("kinds", () => [NotificationKindEnum], { description: "All that are wanted." }) kinds: string[],
  ): Promise<Account> {
    return setPushKinds(scope, kinds);
  }

  @FieldResolver(() => [NotificationKindEnum], {
    description: "The kinds of notification that are pushed. All, at first.",
  })
  pushKinds(@Ctx("scope") scope: Scope): Promise<string[]> {
    return pushKinds(scope);
  }
}

@Resolver(() => AboutType)
export class PushKeyResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description: "The `applicationServerKey` with which a browser subscribes. Null where push is off.",
  })
  pushKey(@Ctx("scope") scope: Scope): Promise<string | null> {
    return publicPushKey(scope);
  }
}
