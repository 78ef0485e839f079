import { Ctx, FieldResolver, Query, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { about, type About, signUpNeedsCode } from "../../domain/players/community.ts";
import { Public } from "../core/guard.ts";
import { AboutType } from "./about.type.ts";

@Resolver(() => AboutType)
export class AboutResolver {
  @Public()
  @Query(() => AboutType, { description: "Public. What a visitor may know about this community." })
  about(@Ctx("scope") scope: Scope): About {
    return about(scope);
  }

  @FieldResolver(() => Boolean, { description: "Whether `signUp` needs a `code` right now." })
  signUpNeedsCode(@Ctx("scope") scope: Scope): Promise<boolean> {
    return signUpNeedsCode(scope);
  }
}
