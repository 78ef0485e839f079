import { Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { canManageQuest, viewerCanTake, type Quest } from "../../domain/quests/quest-reads.ts";
import type { Region } from "../../domain/regions/region-reads.ts";
import { regionById } from "../../domain/regions/regions.loaders.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { RegionType } from "../regions/region.type.ts";
import { QuestType } from "./quest.type.ts";

@Resolver(() => QuestType)
export class QuestFieldsResolver {
  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Who posted it. A finished quest outlives their account.",
  })
  author(@Ctx("scope") scope: Scope, @Root() quest: Quest): Promise<Player | null> {
    return playerById(scope, quest.authorId);
  }

  @FieldResolver(() => PlayerType, { nullable: true, description: "Who holds it or finished it." })
  taker(@Ctx("scope") scope: Scope, @Root() quest: Quest): Promise<Player | null> {
    return playerById(scope, quest.takerId);
  }

  @FieldResolver(() => RegionType, { description: "On whose board it is." })
  region(@Ctx("scope") scope: Scope, @Root() quest: Quest): Promise<Region | null> {
    return regionById(scope, quest.regionId);
  }

  @FieldResolver(() => GameType, { nullable: true, description: "The game that it is about." })
  game(@Ctx("scope") scope: Scope, @Root() quest: Quest): Promise<Game | null> {
    return gameById(scope, quest.gameId);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether it is available, is another's, and the caller holds no quest.",
  })
  viewerCanTake(@Ctx("scope") scope: Scope, @Root() quest: Quest): Promise<boolean> {
    return viewerCanTake(scope, quest);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller is its author or an admin." })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() quest: Quest): boolean {
    return canManageQuest(actorOf(scope), quest);
  }
}
