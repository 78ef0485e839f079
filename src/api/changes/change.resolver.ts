import { Arg, Args, Authorized, Ctx, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import {
  cursorOfChange,
  listAdminLog,
  listChanges,
  nodeIdOfSubject,
  subjectOf,
  type Change,
} from "../../domain/changes/change-reads.ts";
import { watchChanges } from "../../domain/changes/watch-changes.ts";
import type { Node } from "../../domain/core/nodes.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Player } from "../../domain/core/player.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { OptionalTextArg } from "../../graphql/decorators.ts";
import { NodeInterface } from "../../graphql/node.type.ts";
import { WatchSubscription } from "../../graphql/watch-subscription.ts";
import { PlayerType } from "../players/player.type.ts";
import { ChangeConnection, ChangesArgs, ChangeType, TYPES } from "./change.type.ts";

@Resolver(() => ChangeType)
export class ChangeResolver {
  @Query(() => ChangeConnection, {
    description:
      "The last 90 days' changes, oldest first. Admins get all, and others those to what every member may see.",
  })
  changes(@Ctx("scope") scope: Scope, @Args(() => ChangesArgs) args: ChangesArgs): Promise<Page<Change>> {
    return listChanges(scope, args);
  }

  @Authorized("ADMIN")
  @Query(() => ChangeConnection, {
    description: "Admin. The entries of `changes` for what admins did, the latest first.",
  })
  adminLog(@Ctx("scope") scope: Scope, @Args(() => ConnectionArgs) args: ConnectionArgs): Promise<Page<Change>> {
    return listAdminLog(scope, args);
  }

  @WatchSubscription(ChangeType, { description: "Each new entry of `changes`, in order.", watch: watchChanges })
  changeAdded(
    @Root() change: Change,
    @Arg("types", () => [String], { nullable: true, description: TYPES }) _types: unknown,
    @OptionalTextArg("after", "First sends the entries that follow this cursor.") _after: unknown,
  ): Change {
    return change;
  }

  @FieldResolver(() => String, { description: "Keep it once the entry is dealt with, and pass it as `after`." })
  cursor(@Root() change: Change): string {
    return cursorOfChange(change);
  }

  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Who did it. Null for the server, and for a deleted account.",
  })
  actor(@Ctx("scope") scope: Scope, @Root() change: Change): Promise<Player | null> {
    return playerById(scope, change.actorId);
  }

  @FieldResolver(() => ID, { description: "The `nodeId` of what changed. It outlasts the thing." })
  subjectId(@Root() change: Change): string {
    return nodeIdOfSubject(change);
  }

  @FieldResolver(() => NodeInterface, {
    nullable: true,
    description: "The thing as it is now. Null once it is gone, and for anyone but an admin once it is private.",
  })
  subject(@Ctx("scope") scope: Scope, @Root() change: Change): Promise<Node | null> {
    return subjectOf(scope, change);
  }
}
