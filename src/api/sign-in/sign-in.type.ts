import { Field, ObjectType } from "type-graphql";
import type { PendingSignIn } from "../../domain/sign-in/tickets.ts";

@ObjectType("SignInProvider", { description: "An outside service with which one can log in." })
export class SignInProviderType {
  @Field(() => String, { description: "`discord` or `oidc`." })
  key!: string;

  @Field(() => String, { description: "Its name, for a button." })
  label!: string;

  @Field(() => String, { description: "Where a browser goes to begin. It comes back to `/signin#<ticket>`." })
  url!: string;
}

@ObjectType("PendingSignIn", { description: "Who has just signed in at a provider." })
export class PendingSignInType implements PendingSignIn {
  @Field(() => String, { description: "The provider's name." })
  providerLabel!: string;

  @Field(() => String, { description: "What the provider calls this account." })
  label!: string;

  @Field(() => Boolean, { description: "Whether it belongs to a player. If not, `finishSignIn` makes one." })
  isLinked!: boolean;

  @Field(() => Boolean, { description: "Whether that player is the caller." })
  isLinkedToViewer!: boolean;

  @Field(() => Boolean, { description: "Whether an account has the address that the provider has verified." })
  isEmailInUse!: boolean;

  @Field(() => String, { nullable: true, description: "The name that a new account would get." })
  name!: string | null;

  @Field(() => String, { nullable: true, description: "The username that a new account would get." })
  username!: string | null;

  @Field(() => String, { nullable: true, description: "The address that a new account would get." })
  email!: string | null;
}
