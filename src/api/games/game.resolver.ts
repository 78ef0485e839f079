import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import { findGame, listGames, lookAlikesOf, type Game } from "../../domain/games/game-reads.ts";
import { canEditGame, createGame, deleteGame, updateGame } from "../../domain/games/games.ts";
import { genresOfGame, listGenres, type Genre } from "../../domain/games/genres.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { CreateGameInput, GamesArgs, GenresArgs, UpdateGameInput } from "./game.input.ts";
import { GameConnection, GameType, GenreConnection, GenreType } from "./game.type.ts";

@Resolver(() => GameType)
export class GameResolver {
  @Query(() => GameType, {
    nullable: true,
    description: "One game. The id of one that was merged gives the one that was kept.",
  })
  game(@Ctx("scope") scope: Scope, @IdArg("The game's id.") id: string): Promise<Game | null> {
    return findGame(scope, id);
  }

  @Query(() => GameConnection, { description: "The catalogue." })
  games(@Ctx("scope") scope: Scope, @Args(() => GamesArgs) args: GamesArgs): Promise<Page<Game>> {
    return listGames(scope, args);
  }

  @Query(() => GenreConnection, { name: "genres", description: "All genres, in order of name." })
  allGenres(@Ctx("scope") scope: Scope, @Args(() => GenresArgs) args: GenresArgs): Promise<Page<Genre>> {
    return listGenres(scope, args);
  }

  @Mutation(() => GameType, { description: "Adds a game. The same name, developer and year again is a CONFLICT." })
  createGame(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => CreateGameInput, { description: "The game." }) input: CreateGameInput,
  ): Promise<Game> {
    return createGame(scope, input);
  }

  @Mutation(() => GameType, { description: "Changes a game. For whoever added it, or an admin." })
  updateGame(
    @Ctx("scope") scope: Scope,
    @IdArg("The game's id.") id: string,
    @Arg("input", () => UpdateGameInput, { description: "What to change." }) input: UpdateGameInput,
  ): Promise<Game> {
    return updateGame(scope, id, input);
  }

  @Mutation(() => ID, {
    description: "Deletes a game that has no sessions or plays and returns its id. For whoever added it, or an admin.",
  })
  deleteGame(@Ctx("scope") scope: Scope, @IdArg("The game's id.") id: string): Promise<number> {
    return deleteGame(scope, id);
  }

  @FieldResolver(() => [GenreType], { description: "Its genres, in order of name." })
  genres(@Ctx("scope") scope: Scope, @Root() game: Game): Genre[] | Promise<Genre[]> {
    return genresOfGame(scope, game);
  }

  @FieldResolver(() => Boolean, {
    description: "Whether it needs another game to be played. It is then never suggested.",
  })
  isExpansion(@Root() game: Game): boolean {
    return game.isExpansion ?? false;
  }

  @FieldResolver(() => [GameType], {
    description: "Up to ten other games that may be the same one, for a hint or a merge.",
  })
  lookAlikes(@Ctx("scope") scope: Scope, @Root() game: Game): Promise<Game[]> {
    return lookAlikesOf(scope, game);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller may update it." })
  viewerCanEdit(@Ctx("scope") scope: Scope, @Root() game: Game): boolean {
    return canEditGame(actorOf(scope), game);
  }
}
