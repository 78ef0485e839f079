import { batchWorker } from "../../domain/plays/play-batches.ts";
import { LOGGED_PLAYS, snapshotOfPlay } from "../../domain/plays/play-moderation.ts";
import { PLAY_LOGGED, playNotifications } from "../../domain/plays/play-notifications.ts";
import { visiblePlay } from "../../domain/plays/play-reads.ts";
import { playEvents } from "../../domain/plays/plays.events.ts";
import { playListeners, withdrawFromPlays } from "../../domain/plays/plays.listeners.ts";
import { playLogRules, selectLoggedPlays } from "../../domain/plays/plays.sql.ts";
import { replayWorker } from "../../domain/plays/rating-replays.ts";
import type { Feature } from "../../server/feature.ts";
import { HistoryResolver } from "./history.resolver.ts";
import { PlayFieldsResolver, PlayResultResolver, SessionPlaysResolver } from "./play-fields.resolver.ts";
import { PlayResolver } from "./play.resolver.ts";
import { GameCountResolver, GamePlaysResolver, PlayerPlaysResolver, RatingResolver } from "./rating.resolver.ts";

export const playsFeature: Feature = {
  resolvers: [
    GameCountResolver,
    GamePlaysResolver,
    HistoryResolver,
    PlayFieldsResolver,
    PlayResolver,
    PlayResultResolver,
    PlayerPlaysResolver,
    RatingResolver,
    SessionPlaysResolver,
  ],
  tables: {
    plays: {
      personal: {
        loggedById: { onDelete: "AT_LAST", myData: "loggedPlays", omit: ["importKey"], select: selectLoggedPlays },
      },
      limitedBy: "A player logs at most 50,000.",
    },
    play_results: {
      personal: {
        playerId: { onDelete: "AT_LAST", myData: "playResults", omit: ["position", "name", "month", "isPrivate"] },
      },
      limitedBy: "A play has at most 100.",
    },
    play_expansions: { limitedBy: "A play has at most 100." },
    play_confirmations: {
      personal: { playerId: { onDelete: "DELETE", myData: "confirmedPlays" } },
      limitedBy: "A player has one for each play.",
    },
    play_disownings: {
      personal: { playerId: { onDelete: "DELETE", myData: "disownedPlays" } },
      limitedBy: "A player has one for each play.",
    },
    ratings: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "ratings" } },
      limitedBy: "A player has one for each game.",
    },
  },
  nodes: {
    Play: {
      find: visiblePlay,
      log: playLogRules,
      snapshot: snapshotOfPlay,
      link: ({ id }) => ({ path: `/plays/${id}`, label: "See the play" }),
    },
  },
  events: playEvents,
  listeners: [playListeners, playNotifications],
  notificationKinds: [PLAY_LOGGED],
  removableContent: [LOGGED_PLAYS],
  withdrawalSteps: [withdrawFromPlays],
  workers: [batchWorker, replayWorker],
};
