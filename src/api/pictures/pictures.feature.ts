import { pictureUrl, type Picture } from "../../domain/pictures/picture-reads.ts";
import { pictureEvents } from "../../domain/pictures/pictures.events.ts";
import { PICTURE_BUDGETS, pictureListeners, PICTURES, UPLOADED_PICTURES } from "../../domain/pictures/pictures.ts";
import type { Feature } from "../../server/feature.ts";
import {
  GamePictureResolver,
  LogoResolver,
  PictureResolver,
  PlayerPictureResolver,
  SeriesPictureResolver,
  SessionPictureResolver,
} from "./picture.resolver.ts";
import { addPictureRoutes } from "./picture.routes.ts";

export const picturesFeature: Feature = {
  resolvers: [
    GamePictureResolver,
    LogoResolver,
    PictureResolver,
    PlayerPictureResolver,
    SeriesPictureResolver,
    SessionPictureResolver,
  ],
  routes: addPictureRoutes,
  tables: {
    pictures: {
      personal: {
        playerId: {
          onDelete: "DELETE",
          myData: "portrait",
          omit: ["uploaderId", "gameId", "sessionId", "seriesId", "isLogo", "reportId"],
          present: (picture: Picture, scope) => ({ ...picture, url: pictureUrl(scope, "", picture, "LARGE") }),
        },
        // Whoever uploaded a cover may no longer see its session, and so does not get its address.
        uploaderId: { onDelete: "SET NULL", myData: "uploadedPictures", omit: ["key", "reportId"] },
      },
      quotas: [PICTURES],
    },
    picture_files: { limitedBy: "A picture has three." },
  },
  events: pictureEvents,
  removableContent: [UPLOADED_PICTURES],
  listeners: pictureListeners,
  budgets: Object.values(PICTURE_BUDGETS),
};
