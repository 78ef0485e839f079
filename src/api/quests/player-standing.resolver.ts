import { Args, Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import type { Quest } from "../../domain/quests/quest-reads.ts";
import { activeQuestByTakerId } from "../../domain/quests/quests.loaders.ts";
import type { Region } from "../../domain/regions/region-reads.ts";
import { regionById } from "../../domain/regions/regions.loaders.ts";
import type { ScoreEntry } from "../../domain/scores/ledger.ts";
import { rankOf } from "../../domain/scores/rank.ts";
import { pageOfScoreEntries } from "../../domain/scores/scores.loaders.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { PlayerType } from "../players/player.type.ts";
import { RegionType } from "../regions/region.type.ts";
import { ScoreEntryConnection } from "../scores/score.type.ts";
import { QuestType } from "./quest.type.ts";

@Resolver(() => PlayerType)
export class PlayerStandingResolver {
  @FieldResolver(() => RegionType, { nullable: true, description: "Where they are at home." })
  region(@Ctx("scope") scope: Scope, @Root() player: Player): Promise<Region | null> {
    return regionById(scope, player.regionId);
  }

  @FieldResolver(() => Int, { description: "0 up to a score of 2,500, then one more for each further 2,500, up to 4." })
  rank(@Root() player: Player): number {
    return rankOf(player.score);
  }

  @FieldResolver(() => QuestType, { nullable: true, description: "The quest that they hold." })
  currentQuest(@Ctx("scope") scope: Scope, @Root() player: Player): Promise<Quest | null> {
    return activeQuestByTakerId(scope, player.id);
  }

  @FieldResolver(() => ScoreEntryConnection, { description: "How the score came about, the latest change first." })
  scoreEntries(
    @Ctx("scope") scope: Scope,
    @Root() player: Player,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<ScoreEntry>> {
    return pageOfScoreEntries(scope, null, args, player.id);
  }
}
