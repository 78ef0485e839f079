import { Arg, Ctx, Extensions, Int, Mutation, Query, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import { linkPlainName, listPlainNames, MAX_LISTED_NAMES, type PlainName } from "../../domain/plays/plain-names.ts";
import { shareImportedDetails } from "../../domain/plays/play-details.ts";
import { IdArg, TextArg } from "../../graphql/decorators.ts";
import { PlainNameType } from "./play.type.ts";

@Resolver()
export class HistoryResolver {
  @Extensions({ weight: 10_000, listSize: MAX_LISTED_NAMES })
  @Query(() => [PlainNameType], {
    description: `The ${MAX_LISTED_NAMES} commonest plain names in the plays that the caller has logged or imported. Costs 10,000.`,
  })
  myPlainNames(@Ctx("scope") scope: Scope): Promise<PlainName[]> {
    return listPlainNames(scope);
  }

  @Extensions({ weight: 30_000 })
  @Mutation(() => Int, {
    description:
      "Gives a member the results of a plain name in the caller's plays, and gives their number. The member is told once, and can disown them. It confirms nothing, and undoes a confirmation. Costs 30,000.",
  })
  linkPlainName(
    @Ctx("scope") scope: Scope,
    @TextArg("name", "The plain name, whatever its case.") name: string,
    @IdArg("The member whom it stands for.", "playerId") playerId: string,
  ): Promise<number> {
    return linkPlainName(scope, { name }, playerId);
  }

  @Extensions({ weight: 30_000 })
  @Mutation(() => Int, {
    description:
      "Sets `sharesDetails` of all that the caller has imported so far, and gives how many plays changed. Costs 30,000.",
  })
  shareImportedDetails(
    @Ctx("scope") scope: Scope,
    @Arg("isShared", () => Boolean, { description: "Whether everyone who sees a play also sees its details." })
    isShared: boolean,
  ): Promise<number> {
    return shareImportedDetails(scope, isShared);
  }
}
