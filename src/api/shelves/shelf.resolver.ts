import { Arg, Args, Ctx, Extensions, FieldResolver, Int, Mutation, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import { type Player, playersByIds } from "../../domain/players/player-reads.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { pageOfMarkers } from "../../domain/shelves/shelves.loaders.ts";
import {
  setShelf,
  type Suggestion,
  suggestionsFor,
  tableIdeasFor,
  viewerMarked,
} from "../../domain/shelves/shelves.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerConnection, PlayerType } from "../players/player.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { SuggestionType } from "./suggestion.type.ts";

@Resolver(() => GameType)
export class ShelfResolver {
  @Mutation(() => GameType, { description: "Marks a game for the caller. A mark that is omitted stays as it is." })
  setShelf(
    @Ctx("scope") scope: Scope,
    @IdArg("The game's id.", "gameId") gameId: string,
    @Arg("owns", () => Boolean, { nullable: true, description: "They have a copy." }) owns?: boolean | null,
    @Arg("wants", () => Boolean, {
      nullable: true,
      description: "They want to play it, and to hear of its public sessions.",
    })
    wants?: boolean | null,
  ): Promise<Game> {
    return setShelf(scope, gameId, { owns, wants });
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller has a copy." })
  viewerOwns(@Ctx("scope") scope: Scope, @Root() game: Game): Promise<boolean> {
    return viewerMarked(scope, game, "owns");
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller wants to play it." })
  viewerWants(@Ctx("scope") scope: Scope, @Root() game: Game): Promise<boolean> {
    return viewerMarked(scope, game, "wants");
  }

  @FieldResolver(() => PlayerConnection, { description: "Who has a copy, by username." })
  owners(
    @Ctx("scope") scope: Scope,
    @Root() game: Game,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Player>> {
    return pageOfMarkers(scope, "owns", args, game.id);
  }

  @FieldResolver(() => PlayerConnection, { description: "Who wants to play it, by username." })
  wantedBy(
    @Ctx("scope") scope: Scope,
    @Root() game: Game,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Player>> {
    return pageOfMarkers(scope, "wants", args, game.id);
  }
}

@Resolver(() => SessionType)
export class SessionSuggestionsResolver {
  @Extensions({ weight: 1000, listSize: 20 })
  @FieldResolver(() => [SuggestionType], {
    description:
      "The games that someone seated owns and that fit `playerCount` and the session's length, those wanted by most of them first. What is unknown fits, and expansions are left out. Costs 1,000.",
  })
  suggestions(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Arg("first", () => Int, { nullable: true, defaultValue: 10, description: "How many, at most 100." })
    first: number | null,
  ): Promise<Suggestion[]> {
    return suggestionsFor(scope, session, first);
  }

  @Extensions({ weight: 1000, listSize: 24 })
  @FieldResolver(() => [GameType], {
    description: "Up to 24 games to open a table of, from the shelves of the caller and of those seated. Costs 1,000.",
  })
  tableIdeas(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Game[]> {
    return tableIdeasFor(scope, session);
  }
}

@Resolver(() => SuggestionType)
export class SuggestionResolver {
  @FieldResolver(() => GameType, { description: "The game." })
  game(@Ctx("scope") scope: Scope, @Root() suggestion: Suggestion): Promise<Game | null> {
    return gameById(scope, suggestion.gameId);
  }

  @FieldResolver(() => [PlayerType], { description: "Those seated who have a copy." })
  owners(@Ctx("scope") scope: Scope, @Root() suggestion: Suggestion): Promise<Player[]> {
    return playersByIds(scope, suggestion.ownerIds);
  }

  @FieldResolver(() => [PlayerType], { description: "Those seated who want to play it." })
  wantedBy(@Ctx("scope") scope: Scope, @Root() suggestion: Suggestion): Promise<Player[]> {
    return playersByIds(scope, suggestion.wantedByIds);
  }
}
