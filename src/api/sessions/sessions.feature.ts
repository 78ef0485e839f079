import { searchKey } from "../../common/fold.ts";
import { backfill } from "../../domain/core/backfill.ts";
import { idsOnly } from "../../domain/core/table-rules.sql.ts";
import { lapsedReplies } from "../../domain/sessions/lapsed-replies.ts";
import { NEWS_KINDS } from "../../domain/sessions/news/news-kinds.ts";
import { sessionNews } from "../../domain/sessions/news/news.listeners.ts";
import { visibleSession } from "../../domain/sessions/session-access.ts";
import { OWNED_SESSIONS, snapshotOfSession } from "../../domain/sessions/session-moderation.ts";
import { ALL_SESSIONS, COMING_SESSIONS } from "../../domain/sessions/session-quotas.ts";
import { sessionUpdates } from "../../domain/sessions/session-updates.ts";
import { sessionEvents } from "../../domain/sessions/sessions.events.ts";
import { selectCohostedIds, sessionLogRules } from "../../domain/sessions/sessions.sql.ts";
import { withdrawFromSessions } from "../../domain/sessions/withdraw-player.ts";
import type { Feature } from "../../server/feature.ts";
import { HostResolver } from "./host.resolver.ts";
import { GuestResolver, RosterResolver } from "./roster.resolver.ts";
import { SeatEventResolver } from "./seat-event.resolver.ts";
import { SeatResolver } from "./seat.resolver.ts";
import { SessionEventResolver } from "./session-event.resolver.ts";
import { SessionFieldsResolver } from "./session-fields.resolver.ts";
import { GameSessionsResolver, PlayerSessionsResolver } from "./session-lists.resolver.ts";
import { SessionResolver } from "./session.resolver.ts";

export const sessionsFeature: Feature = {
  resolvers: [
    GameSessionsResolver,
    PlayerSessionsResolver,
    GuestResolver,
    HostResolver,
    RosterResolver,
    SeatEventResolver,
    SeatResolver,
    SessionEventResolver,
    SessionFieldsResolver,
    SessionResolver,
  ],
  tables: {
    participants: {
      personal: { playerId: { onDelete: "DELETE", myData: "seats", omit: ["position"] } },
      limitedBy: "A player has one row in a session.",
    },
    guests: { personal: { playerId: { onDelete: "AT_LAST", myData: "guests" } }, limitedBy: "Each takes a seat." },
    sessions: {
      personal: {
        ownerId: {
          onDelete: "SET NULL",
          myData: "ownedSessions",
          omit: [
            "creatorId",
            "isOpenedBySeries",
            "cohostIds",
            "titleSearch",
            "seriesSlot",
            "date",
            "playerCount",
            "tableCount",
            "hadEnoughPlayers",
            "hasTournament",
            "inviteCode",
            "revision",
          ],
        },
        creatorId: { onDelete: "SET NULL", myData: "createdSessions", select: idsOnly("sessions", "creatorId") },
        cohostIds: { onDelete: "AT_LAST", myData: "cohostedSessions", select: selectCohostedIds },
      },
      quotas: [COMING_SESSIONS, ALL_SESSIONS],
    },
  },
  nodes: {
    Session: {
      find: visibleSession,
      log: sessionLogRules,
      snapshot: snapshotOfSession,
      link: ({ id }) => ({ path: `/sessions/${id}`, label: "See the session" }),
    },
  },
  events: sessionEvents,
  listeners: [lapsedReplies, sessionUpdates, sessionNews],
  notificationKinds: Object.values(NEWS_KINDS),
  removableContent: [OWNED_SESSIONS],
  withdrawalSteps: withdrawFromSessions,
  prepare: ({ db }) =>
    backfill(db, { table: "sessions", source: "title", column: "titleSearch" }, (title) => ({
      titleSearch: searchKey(title),
    })),
};
