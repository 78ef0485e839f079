import { Args, Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import type { Page } from "../../domain/core/pages.ts";
import { actorOf, type Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import { gameById } from "../../domain/games/games.loaders.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { detailsSeenBy } from "../../domain/plays/play-details.ts";
import {
  canEditPlay,
  expansionsOfPlay,
  listPlays,
  nameInResult,
  resultsOfPlay,
  viewerCanConfirm,
  viewerHasDisowned,
  type Play,
  type PlayResult,
} from "../../domain/plays/play-reads.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { LongText } from "../../graphql/decorators.ts";
import { DateTime } from "../../graphql/scalars.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { PlayConnection, PlayResultType, PlayType } from "./play.type.ts";

@Resolver(() => PlayType)
export class PlayFieldsResolver {
  @FieldResolver(() => GameType, { description: "What was played." })
  game(@Ctx("scope") scope: Scope, @Root() play: Play): Promise<Game | null> {
    return gameById(scope, play.gameId);
  }

  @FieldResolver(() => SessionType, { nullable: true, description: "Its session, while the caller can see that." })
  session(@Ctx("scope") scope: Scope, @Root() play: Play): Promise<Session | null> {
    return visibleSession(scope, play.sessionId);
  }

  @FieldResolver(() => [PlayResultType], { description: "In the order in which they were entered." })
  results(@Ctx("scope") scope: Scope, @Root() play: Play): Promise<PlayResult[]> {
    return resultsOfPlay(scope, play);
  }

  @LongText()
  @FieldResolver(() => String, { nullable: true, description: "Plain text from its logger. See `sharesDetails`." })
  note(@Ctx("scope") scope: Scope, @Root() play: Play): string | null {
    return detailsSeenBy(actorOf(scope), play).note;
  }

  @FieldResolver(() => String, { nullable: true, description: "Where it was played. See `sharesDetails`." })
  location(@Ctx("scope") scope: Scope, @Root() play: Play): string | null {
    return detailsSeenBy(actorOf(scope), play).location;
  }

  @FieldResolver(() => [GameType], { description: "What was played with its game, in order of name." })
  expansions(@Ctx("scope") scope: Scope, @Root() play: Play): Promise<Game[]> {
    return expansionsOfPlay(scope, play);
  }

  @FieldResolver(() => PlayerType, {
    nullable: true,
    description: "Who logged it; null once their account is deleted.",
  })
  loggedBy(@Ctx("scope") scope: Scope, @Root() play: Play): Promise<Player | null> {
    return playerById(scope, play.loggedById);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller logged it, or is an admin." })
  viewerCanEdit(@Ctx("scope") scope: Scope, @Root() play: Play): boolean {
    return canEditPlay(actorOf(scope), play);
  }

  @FieldResolver(() => Boolean, { description: "Whether it is unconfirmed, and the caller may confirm it." })
  viewerCanConfirm(@Ctx("scope") scope: Scope, @Root() play: Play): Promise<boolean> {
    return viewerCanConfirm(scope, play);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller has disowned it, which `reclaimPlay` undoes." })
  viewerHasDisowned(@Ctx("scope") scope: Scope, @Root() play: Play): Promise<boolean> {
    return viewerHasDisowned(scope, play);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description: "When it was confirmed. Null if it is not, or if that was before 0.3.0.",
  })
  confirmedAt(@Root() { isConfirmed, confirmedAt }: Play): Date | null {
    return isConfirmed ? confirmedAt : null;
  }
}

@Resolver(() => PlayResultType)
export class PlayResultResolver {
  @FieldResolver(() => PlayerType, { nullable: true, description: "The member; null for a plain name." })
  player(@Ctx("scope") scope: Scope, @Root() result: PlayResult): Promise<Player | null> {
    return playerById(scope, result.playerId);
  }

  @FieldResolver(() => String, {
    description:
      'The member\'s name or the plain one. It is "Anonymous" once disowned or deleted, and like "Player 2" where `sharesDetails` hides it.',
  })
  name(@Ctx("scope") scope: Scope, @Root() result: PlayResult): Promise<string> {
    return nameInResult(scope, result);
  }
}

@Resolver(() => SessionType)
export class SessionPlaysResolver {
  @FieldResolver(() => PlayConnection, {
    description: "What was played in it, newest first. An invite code alone shows none.",
  })
  plays(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Play>> {
    return listPlays(scope, args, { type: "session", id: session.id });
  }
}
