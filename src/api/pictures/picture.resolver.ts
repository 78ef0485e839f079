import { Arg, Ctx, FieldResolver, Mutation, Resolver, Root } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import type { Game } from "../../domain/games/game-reads.ts";
import {
  clubLogo,
  pictureByGameId,
  pictureByPlayerId,
  pictureBySeriesId,
  pictureBySessionId,
  pictureOfSession,
  pictureUrl,
  type Picture,
} from "../../domain/pictures/picture-reads.ts";
import type { PictureSize } from "../../domain/pictures/picture-sizes.ts";
import { removePicture } from "../../domain/pictures/pictures.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import type { Series } from "../../domain/series/series-reads.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { AboutType } from "../club/about.type.ts";
import { GameType } from "../games/game.type.ts";
import { PlayerType } from "../players/player.type.ts";
import { SeriesType } from "../series/series.type.ts";
import { SessionType } from "../sessions/session.type.ts";
import { PictureSizeEnum, PictureType } from "./picture.type.ts";

@Resolver(() => PictureType)
export class PictureResolver {
  @Mutation(() => Boolean, {
    description: "Removes a picture, for whoever may edit its owner. False if there was none.",
  })
  removePicture(
    @Ctx("scope") scope: Scope,
    @IdArg("The `nodeId` of a player, a game, a session or a series, or `club` for the logo.", "nodeId") nodeId: string,
  ): Promise<boolean> {
    return removePicture(scope, nodeId);
  }

  @FieldResolver(() => String, {
    description: "A WebP file that needs no token. It ends when the picture is replaced or removed.",
  })
  url(
    @Ctx() { scope, client }: Context,
    @Root() picture: Picture,
    @Arg("size", () => PictureSizeEnum, { defaultValue: "MEDIUM", description: "Which size." }) size: PictureSize,
  ): string {
    return pictureUrl(scope, client.origin, picture, size);
  }
}

@Resolver(() => PlayerType)
export class PlayerPictureResolver {
  @FieldResolver(() => PictureType, { nullable: true, description: "Their portrait." })
  picture(@Ctx("scope") scope: Scope, @Root() player: Player): Promise<Picture | null> {
    return pictureByPlayerId(scope, player.id);
  }
}

@Resolver(() => GameType)
export class GamePictureResolver {
  @FieldResolver(() => PictureType, { nullable: true, description: "Its cover." })
  picture(@Ctx("scope") scope: Scope, @Root() game: Game): Promise<Picture | null> {
    return pictureByGameId(scope, game.id);
  }
}

@Resolver(() => SeriesType)
export class SeriesPictureResolver {
  @FieldResolver(() => PictureType, { nullable: true, description: "The cover of those of its dates that have none." })
  picture(@Ctx("scope") scope: Scope, @Root() series: Series): Promise<Picture | null> {
    return pictureBySeriesId(scope, series.id);
  }
}

@Resolver(() => SessionType)
export class SessionPictureResolver {
  @FieldResolver(() => PictureType, {
    nullable: true,
    description: "Its own picture, or else its series', or else its game's.",
  })
  picture(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<Picture | null> {
    return pictureOfSession(scope, session);
  }

  @FieldResolver(() => Boolean, { description: "Whether `picture` is its own, which `removePicture` takes away." })
  hasOwnPicture(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<boolean> {
    return pictureBySessionId(scope, session.id).then(Boolean);
  }
}

@Resolver(() => AboutType)
export class LogoResolver {
  @FieldResolver(() => PictureType, { nullable: true, description: "The club's logo. `PUT /pictures/club` sets it." })
  logo(@Ctx("scope") scope: Scope): Promise<Picture | null> {
    return clubLogo(scope);
  }
}
