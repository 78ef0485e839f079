import { Authorized, Ctx, ID, Mutation, Resolver } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import type { Genre } from "../../domain/games/genres.ts";
import { deleteGenre, renameGenre } from "../../domain/games/manage-genres.ts";
import { mergeGames } from "../../domain/merging/merge-games.ts";
import { IdArg, TextArg } from "../../graphql/decorators.ts";
import { GameType, GenreType } from "./game.type.ts";

@Resolver()
export class CatalogueResolver {
  @Authorized("ADMIN")
  @Mutation(() => GameType, {
    description:
      "Admin. Moves a duplicate's sessions, polls, quests, shelves and plays to another game, and deletes it. No import brings it back.",
  })
  mergeGames(
    @Ctx("scope") scope: Scope,
    @IdArg("The game that stays. It gains the other's genres, and the facts that it lacks.", "keepId") keepId: string,
    @IdArg("The duplicate.", "dropId") dropId: string,
  ): Promise<Game> {
    return mergeGames(scope, keepId, dropId);
  }

  @Authorized("ADMIN")
  @Mutation(() => GenreType, {
    description: "Admin. Renames a genre. The name of another genre merges this one into that.",
  })
  renameGenre(
    @Ctx("scope") scope: Scope,
    @IdArg("The genre's id.") id: string,
    @TextArg("name", "Up to 60 characters.") name: string,
  ): Promise<Genre> {
    return renameGenre(scope, id, { name });
  }

  @Authorized("ADMIN")
  @Mutation(() => ID, { description: "Admin. Takes a genre off every game, deletes it and returns its id." })
  deleteGenre(@Ctx("scope") scope: Scope, @IdArg("The genre's id.") id: string): Promise<number> {
    return deleteGenre(scope, id);
  }
}
