import { Args, Ctx, Extensions, FieldResolver, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { listPlays, type Play, type Rating } from "../../domain/plays/play-reads.ts";
import {
  playsByMonthOf,
  playStatsOf,
  type GameCount,
  type MonthCount,
  type PlayStats,
} from "../../domain/plays/play-stats.ts";
import { pageOfRatings } from "../../domain/plays/plays.loaders.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { GameCountType, MonthCountType, MONTHS, PlayStatsType } from "./play-stats.type.ts";
import { PlayStatsArgs } from "./play.input.ts";
import { PlayConnection, RatingConnection, RatingType } from "./play.type.ts";

@Resolver(() => RatingType)
export class RatingResolver {
  @FieldResolver(() => PlayerType, { description: "Whose it is." })
  player(@Ctx("scope") scope: Scope, @Root() rating: Rating): Promise<Player | null> {
    return playerById(scope, rating.playerId);
  }

  @FieldResolver(() => GameType, { description: "What it is for." })
  game(@Ctx("scope") scope: Scope, @Root() rating: Rating): Promise<Game | null> {
    return gameById(scope, rating.gameId);
  }
}

@Resolver(() => GameCountType)
export class GameCountResolver {
  @FieldResolver(() => GameType, { description: "The game." })
  game(@Ctx("scope") scope: Scope, @Root() count: GameCount): Promise<Game | null> {
    return gameById(scope, count.gameId);
  }
}

@Resolver(() => PlayerType)
export class PlayerPlaysResolver {
  @FieldResolver(() => RatingConnection, { description: "Their rating at each game, best first." })
  ratings(
    @Ctx("scope") scope: Scope,
    @Root() player: Player,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Rating>> {
    return pageOfRatings(scope, "playerId", args, player.id);
  }

  @Extensions({ weight: 500 })
  @FieldResolver(() => PlayStatsType, {
    description: "Counts those of their plays that the caller can see. Costs 500.",
  })
  playStats(
    @Ctx("scope") scope: Scope,
    @Root() player: Player,
    @Args(() => PlayStatsArgs) args: PlayStatsArgs,
  ): Promise<PlayStats> {
    return playStatsOf(scope, player, args);
  }

  @FieldResolver(() => PlayConnection, {
    description: "The plays in which they have a result, and that the caller can see, newest first.",
  })
  plays(
    @Ctx("scope") scope: Scope,
    @Root() player: Player,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Play>> {
    return listPlays(scope, args, { type: "player", id: player.id });
  }
}

@Resolver(() => GameType)
export class GamePlaysResolver {
  @FieldResolver(() => RatingConnection, {
    description: "The ratings of its players who are not suspended, best first.",
  })
  ratings(
    @Ctx("scope") scope: Scope,
    @Root() game: Game,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Rating>> {
    return pageOfRatings(scope, "gameId", args, game.id);
  }

  @Extensions({ weight: 500, ...MONTHS })
  @FieldResolver(() => [MonthCountType], {
    description: "Counts its plays that the caller can see, oldest month first. Costs 500.",
  })
  playsByMonth(@Ctx("scope") scope: Scope, @Root() game: Game): Promise<MonthCount[]> {
    return playsByMonthOf(scope, game);
  }

  @FieldResolver(() => PlayConnection, { description: "Its plays that the caller can see, newest first." })
  plays(
    @Ctx("scope") scope: Scope,
    @Root() game: Game,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Play>> {
    return listPlays(scope, args, { type: "game", id: game.id });
  }
}
