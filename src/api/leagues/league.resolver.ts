import { Arg, Args, Ctx, Extensions, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { parseId } from "../../common/id.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Player } from "../../domain/core/player.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { canManageLeague, type League } from "../../domain/leagues/league-facts.ts";
import {
  gamesOfLeague,
  listLeagues,
  listStandings,
  type ScoredPlay,
  scoredPlaysOf,
  seriesOfLeague,
  viewerStandingIn,
} from "../../domain/leagues/league-reads.ts";
import { tableByLeagueId } from "../../domain/leagues/league-tables.ts";
import { leagueById } from "../../domain/leagues/leagues.loaders.ts";
import { createLeague, deleteLeague, updateLeague } from "../../domain/leagues/leagues.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import type { Series } from "../../domain/series/series-reads.ts";
import type { LeagueRow } from "../../engines/tournament/league.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { SeriesType } from "../series/series.type.ts";
import { CreateLeagueInput, LeaguesArgs, UpdateLeagueInput } from "./league.input.ts";
import {
  LeagueConnection,
  LeaguePlayType,
  LeagueStandingConnection,
  LeagueStandingType,
  LeagueType,
} from "./league.type.ts";

const ID_OF_LEAGUE = "The league's id.";

@Resolver(() => LeagueType)
export class LeagueResolver {
  @Query(() => LeagueType, { nullable: true, description: "A league, or null if it is unknown." })
  league(@Ctx("scope") scope: Scope, @IdArg(ID_OF_LEAGUE) id: string): Promise<League | null> {
    return leagueById(scope, parseId("League", id));
  }

  @Query(() => LeagueConnection, { description: "The leagues, the latest start first." })
  leagues(@Ctx("scope") scope: Scope, @Args(() => LeaguesArgs) args: LeaguesArgs): Promise<Page<League>> {
    return listLeagues(scope, args);
  }

  @Extensions({ weight: 5000 })
  @Mutation(() => LeagueType, { description: "Begins a league. Any member may. Costs 5,000." })
  createLeague(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => CreateLeagueInput, { description: "The league." }) input: CreateLeagueInput,
  ): Promise<League> {
    return createLeague(scope, input);
  }

  @Extensions({ weight: 5000 })
  @Mutation(() => LeagueType, { description: "Changes a league. For its owner or an admin. Costs 5,000." })
  updateLeague(
    @Ctx("scope") scope: Scope,
    @IdArg(ID_OF_LEAGUE) id: string,
    @Arg("input", () => UpdateLeagueInput, { description: "The changes." }) input: UpdateLeagueInput,
  ): Promise<League> {
    return updateLeague(scope, id, input);
  }

  @Mutation(() => ID, { description: "Deletes a league and returns its id. No play changes." })
  deleteLeague(@Ctx("scope") scope: Scope, @IdArg(ID_OF_LEAGUE) id: string): Promise<number> {
    return deleteLeague(scope, id);
  }

  @FieldResolver(() => PlayerType, { nullable: true, description: "Who runs it; null once their account is deleted." })
  owner(@Ctx("scope") scope: Scope, @Root() league: League): Promise<Player | null> {
    return playerById(scope, league.ownerId);
  }

  @FieldResolver(() => [GameType], { description: "The games that count. With none, all do." })
  games(@Ctx("scope") scope: Scope, @Root() league: League): Promise<Game[]> {
    return gamesOfLeague(scope, league);
  }

  @FieldResolver(() => SeriesType, {
    nullable: true,
    description: "The series whose plays count, unless it is hidden or deleted.",
  })
  series(@Ctx("scope") scope: Scope, @Root() league: League): Promise<Series | null> {
    return seriesOfLeague(scope, league);
  }

  @FieldResolver(() => Boolean, { description: "Whether only a series' plays count, even if `series` is null." })
  hasSeries(@Root() league: League): boolean {
    return league.seriesId !== null;
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller may change it, as its owner or an admin." })
  viewerCanManage(@Ctx("scope") scope: Scope, @Root() league: League): boolean {
    return canManageLeague(actorOf(scope), league);
  }

  @Extensions({ weight: 2000 })
  @FieldResolver(() => LeagueStandingConnection, { description: "Its table, the leader first. Costs 2,000." })
  standings(
    @Ctx("scope") scope: Scope,
    @Root() league: League,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<LeagueRow>> {
    return listStandings(scope, league, args);
  }

  @Extensions({ weight: 2000 })
  @FieldResolver(() => LeagueStandingType, {
    nullable: true,
    description: "The caller's row, if they have one. Costs 2,000.",
  })
  viewerStanding(@Ctx("scope") scope: Scope, @Root() league: League): Promise<LeagueRow | null> {
    return viewerStandingIn(scope, league);
  }

  @Extensions({ weight: 2000 })
  @FieldResolver(() => Boolean, {
    description:
      "Whether its table is still being worked out after a change. Only one with over 2,000 plays ever is. Costs 2,000.",
  })
  async isUpdating(@Ctx("scope") scope: Scope, @Root() league: League): Promise<boolean> {
    return (await tableByLeagueId(scope, league.id)).isBehind;
  }

  @Extensions({ weight: 10_000, listSize: 100 })
  @FieldResolver(() => [LeaguePlayType], {
    description: "The plays that gave a player their points, the best first, up to 500. Costs 10,000.",
  })
  playsOf(
    @Ctx("scope") scope: Scope,
    @Root() league: League,
    @IdArg("The player's id.", "playerId") playerId: string,
  ): Promise<ScoredPlay[]> {
    return scoredPlaysOf(scope, league, playerId);
  }
}

@Resolver(() => LeagueStandingType)
export class LeagueStandingResolver {
  @FieldResolver(() => PlayerType, { description: "Whose row it is." })
  player(@Ctx("scope") scope: Scope, @Root() row: LeagueRow): Promise<Player | null> {
    return playerById(scope, row.playerId);
  }
}
