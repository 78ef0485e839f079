import { Arg, Authorized, Ctx, Extensions, FieldResolver, Mutation, Query, Resolver, Root } from "type-graphql";
import { countContent, type ContentCount } from "../../domain/admin/content-counts.ts";
import { reviewApplication } from "../../domain/admin/manage-accounts.ts";
import { noteOn, setAdminNote } from "../../domain/admin/member-notes.ts";
import { membersCsv } from "../../domain/admin/members-csv.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { IdArg, LongText, OptionalTextArg } from "../../graphql/decorators.ts";
import { PlayerType } from "../players/player.type.ts";
import { ContentCountType } from "./content-count.type.ts";

@Resolver(() => PlayerType)
export class MemberResolver {
  @Authorized("ADMIN")
  @Extensions({ weight: 60_000 })
  @Query(() => String, { description: "Admin. Every account, with its address and notes, as CSV. Costs 60,000." })
  membersCsv(@Ctx("scope") scope: Scope): Promise<string> {
    return membersCsv(scope);
  }

  @Authorized("ADMIN")
  @Extensions({ weight: 5000 })
  @Query(() => [ContentCountType], {
    description: "Admin. What `removeContent` would remove when this player is suspended or deleted. Costs 5,000.",
  })
  removableContent(
    @Ctx("scope") scope: Scope,
    @IdArg("The player's id.", "playerId") playerId: string,
  ): Promise<ContentCount[]> {
    return countContent(scope, playerId);
  }

  @Authorized("ADMIN")
  @Mutation(() => PlayerType, {
    nullable: true,
    description: "Admin. Answers someone who awaits approval. Turning them down deletes their account, and gives null.",
  })
  reviewApplication(
    @Ctx("scope") scope: Scope,
    @IdArg("The player's id.", "playerId") playerId: string,
    @Arg("approve", () => Boolean, { description: "The answer." }) isApproved: boolean,
  ): Promise<Player | null> {
    return reviewApplication(scope, playerId, isApproved);
  }

  @Authorized("ADMIN")
  @Mutation(() => PlayerType, { description: "Admin. Sets the admins' note on a player, who finds it in `myData`." })
  setAdminNote(
    @Ctx("scope") scope: Scope,
    @IdArg("The player's id.", "playerId") playerId: string,
    @OptionalTextArg("note", "Up to 5,000 characters. Omit it to clear the note.") note?: string | null,
  ): Promise<Player> {
    return setAdminNote(scope, playerId, { note });
  }

  @LongText()
  @FieldResolver(() => String, {
    nullable: true,
    description: "What they wrote when they signed up. Null but for admins.",
  })
  introduction(@Ctx("scope") scope: Scope, @Root() player: Player): Promise<string | null> {
    return noteOn(scope, player, "introduction");
  }

  @LongText()
  @FieldResolver(() => String, { nullable: true, description: "The admins' note on them. Null but for admins." })
  adminNote(@Ctx("scope") scope: Scope, @Root() player: Player): Promise<string | null> {
    return noteOn(scope, player, "adminNote");
  }

  @LongText()
  @FieldResolver(() => String, { nullable: true, description: "Why they are suspended. Null but for admins." })
  suspensionReason(@Ctx("scope") scope: Scope, @Root() player: Player): Promise<string | null> {
    return noteOn(scope, player, "suspensionReason");
  }
}
