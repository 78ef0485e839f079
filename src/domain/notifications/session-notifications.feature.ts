import { without } from "es-toolkit";
import type { Transaction } from "../../db/transaction.ts";
import { onDeletePlayer } from "../core/row-steps.ts";
import type { Feature, Services } from "../core/services.ts";
import { hostAndParticipantIds } from "../sessions/participants.ts";
import { hasEnded, hostIdsOf, isOver, TAKING_PART } from "../sessions/session-facts.ts";
import { queueNews } from "./session-news.ts";
import { isWorthTelling, type News } from "./session-texts.ts";

const TOPIC_OF_CHANGE = { SEATED: "seated", WAITING: "waitlisted", LEFT: "left" } as const;

/** No one is told about what they did themselves. */
function notifyOthers(tx: Transaction, services: Services, playerIds: number[], actorId: number, news: News): void {
  queueNews(tx, services, without(playerIds, actorId), { ...news, actorId });
}

async function notifyTakingPart(tx: Transaction, services: Services, actorId: number, news: News): Promise<void> {
  notifyOthers(tx, services, await hostAndParticipantIds(tx, news.session, ...TAKING_PART), actorId, news);
}

export const sessionNotifications: Feature = {
  listeners: {
    async "session.changed"(tx, { before, after: session, actorId }, services) {
      if (!isOver(session, services.clock()) && isWorthTelling(before, session))
        await notifyTakingPart(tx, services, actorId, { topic: "changed", session, before });
    },
    "session.repliesLapsed"(tx, { before, session, playerIds, actorId }, services) {
      if (isOver(session, services.clock())) return;
      const otherIds = without(playerIds, ...hostIdsOf(session));
      notifyOthers(tx, services, otherIds, actorId, { topic: "changed", session, before });
    },
    async "session.deleted"(tx, { session, actorId }, services) {
      if (!isOver(session, services.clock()))
        await notifyTakingPart(tx, services, actorId, { topic: "deleted", session });
    },
    "session.cancelled": (tx, { session, actorId }, services) =>
      notifyTakingPart(tx, services, actorId, { topic: "cancelled", session }),
    "session.reinstated": (tx, { session, actorId }, services) =>
      notifyTakingPart(tx, services, actorId, { topic: "reinstated", session }),
    "comment.posted": (tx, { session, author }, services) =>
      notifyTakingPart(tx, services, author.id, { topic: "comment", session, named: author }),

    "session.transferred": (tx, { session, ownerId }, services) =>
      queueNews(tx, services, [ownerId], { topic: "madeOwner", session }),
    "session.cohostChanged"(tx, { session, playerId, actorId, isCohost }, services) {
      if (hasEnded(session, services.clock())) return;
      notifyOthers(tx, services, [playerId], actorId, { topic: isCohost ? "madeCohost" : "dismissed", session });
    },
    "session.playerRemoved"(tx, { session, playerId, actorId, couldSee }, services) {
      if (couldSee) queueNews(tx, services, [playerId], { topic: "removed", session, actorId });
    },
    "series.regularChanged"(tx, { session, player, actorId, isRegular }, services) {
      const topic = isRegular ? "regularJoined" : "regularLeft";
      notifyOthers(tx, services, without(hostIdsOf(session), player.id), actorId, { topic, session, named: player });
    },
    "guest.removed": (tx, { session, guest, actorId }, services) =>
      notifyOthers(tx, services, [guest.playerId], actorId, { topic: "guestRemoved", session }),

    "session.reminderDue": async (tx, { session, isLast }, services) =>
      queueNews(tx, services, await hostAndParticipantIds(tx, session, "SEATED"), {
        topic: "reminder",
        session,
        isLast,
      }),
    "seat.reminderDue": (tx, { session, playerId }, services) =>
      queueNews(tx, services, [playerId], { topic: "reminder", session, isLast: true }),
    "seat.added": (tx, { session, playerId, actorId }, services) =>
      notifyOthers(tx, services, [playerId], actorId, { topic: "seated", session }),
    "seat.changedOnBehalf": (tx, { session, playerId, actor, change }, services) =>
      queueNews(tx, services, [playerId], {
        topic: TOPIC_OF_CHANGE[change],
        session,
        named: actor,
        actorId: actor.id,
        isProxy: true,
      }),
    "seat.promoted": (tx, { session, playerIds }, services) =>
      queueNews(tx, services, playerIds, { topic: "seated", session }),
  },
  withdrawalSteps: [
    onDeletePlayer("notifications", "playerId", "DELETE"),
    onDeletePlayer("notifications", "actorId", "DELETE"),
  ],
};
