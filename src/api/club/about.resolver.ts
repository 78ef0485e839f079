import { Ctx, FieldResolver, Query, Resolver } from "type-graphql";
import type { About } from "../../domain/club/club.ts";
import { about } from "../../domain/club/club.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { isNewClub, signUpNeedsCode } from "../../domain/players/community.ts";
import { providersOf, signInUrlOf } from "../../domain/sign-in/providers.ts";
import type { Context } from "../../graphql/context.ts";
import { Public } from "../../graphql/guard.ts";
import { SignInProviderType } from "../sign-in/sign-in.type.ts";
import { AboutType } from "./about.type.ts";

@Resolver(() => AboutType)
export class AboutResolver {
  @Public()
  @Query(() => AboutType, { description: "Public. What a visitor may know about this community." })
  about(@Ctx("scope") scope: Scope): About {
    return about(scope);
  }

  @FieldResolver(() => Boolean, { description: "Whether `signUp` needs a `code` right now." })
  signUpNeedsCode(@Ctx() { scope, client }: Context): Promise<boolean> {
    return signUpNeedsCode(scope, client);
  }

  @FieldResolver(() => Boolean, { description: "Whether it has no account yet, so that `POST /restore` works." })
  isNew(@Ctx("scope") scope: Scope): Promise<boolean> {
    return isNewClub(scope);
  }

  @FieldResolver(() => [SignInProviderType], { description: "The outside services with which one can log in." })
  signInProviders(@Ctx("scope") scope: Scope): SignInProviderType[] {
    return providersOf(scope).map(({ key, label }) => ({ key, label, url: signInUrlOf(scope, key) }));
  }
}
