import {
  Arg,
  Args,
  Authorized,
  Ctx,
  Extensions,
  FieldResolver,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
} from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import type { Quest } from "../../domain/quests/quest-reads.ts";
import { questById } from "../../domain/quests/quests.loaders.ts";
import { leaderboard, leaderboardAround, MAX_AROUND, type Standing } from "../../domain/scores/leaderboard.ts";
import { awardPoints, type ScoreEntry } from "../../domain/scores/ledger.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { IdArg, TextArg } from "../../graphql/decorators.ts";
import { PlayerType } from "../players/player.type.ts";
import { QuestType } from "../quests/quest.type.ts";
import { BoardArgs } from "./score.input.ts";
import { ScoreEntryType, StandingConnection, StandingType } from "./score.type.ts";

@Resolver(() => ScoreEntryType)
export class ScoreResolver {
  @Extensions({ weight: 2000 })
  @Query(() => StandingConnection, {
    description:
      "Players by score, and among equals whoever got there first. For a span of time, only those who scored in it. Costs 2,000.",
  })
  leaderboard(
    @Ctx("scope") scope: Scope,
    @Args(() => BoardArgs) board: BoardArgs,
    @Args(() => ConnectionArgs) page: ConnectionArgs,
  ): Promise<Page<Standing>> {
    return leaderboard(scope, board, page);
  }

  @Extensions({ weight: 2000, listSize: 2 * MAX_AROUND + 1 })
  @Query(() => [StandingType], {
    description: "The stretch of `leaderboard` around one player; empty if they are not on it. Costs 2,000.",
  })
  leaderboardAround(
    @Ctx("scope") scope: Scope,
    @IdArg("Whose row is in the middle.", "playerId") playerId: string,
    @Args(() => BoardArgs) board: BoardArgs,
    @Arg("each", () => Int, { defaultValue: 2, description: `How many rows on each side, at most ${MAX_AROUND}.` })
    each: number,
  ): Promise<Standing[]> {
    return leaderboardAround(scope, { ...board, playerId, each });
  }

  @Authorized("ADMIN")
  @Mutation(() => PlayerType, { description: "Changes a score, though never to below 0. For admins." })
  awardPoints(
    @Ctx("scope") scope: Scope,
    @IdArg("Whose score.", "playerId") playerId: string,
    @Arg("points", () => Int, { description: "Up to a million; negative to take points away." }) points: number,
    @TextArg("reason", "Why, in up to 200 characters. Every member can read it.") reason: string,
  ): Promise<Player> {
    return awardPoints(scope, playerId, { points, reason });
  }

  @FieldResolver(() => QuestType, { nullable: true, description: "The quest that paid, if one did." })
  quest(@Ctx("scope") scope: Scope, @Root() entry: ScoreEntry): Promise<Quest | null> {
    return questById(scope, entry.questId);
  }
}
