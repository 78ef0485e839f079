import { union, without } from "es-toolkit";
import type { Transaction } from "../../../db/transaction.ts";
import { withoutBlockers } from "../../blocks/block-rules.ts";
import type { Listeners } from "../../core/feature.ts";
import type { Player } from "../../core/player.ts";
import type { Services } from "../../core/services.ts";
import { hostAndParticipantIds, playerIdsIn } from "../participants.ts";
import { hasEnded, hostIdsOf, isOver } from "../session-facts.ts";
import { isWorthTelling, type News } from "./news.ts";
import { queueNews, queueNewsForOthers } from "./queue-news.ts";

const TOPIC_OF_CHANGE = { SEATED: "seated", WAITING: "waitlisted", LEFT: "left" } as const;

async function notifyTakingPart(tx: Transaction, services: Services, actor: Player, news: News): Promise<void> {
  const bookedIds = await hostAndParticipantIds(tx, news.session, "SEATED", "WAITING");
  const undecidedIds = await withoutBlockers(tx, await playerIdsIn(tx, news.session.id, "MAYBE"));
  queueNewsForOthers(tx, services, union(bookedIds, undecidedIds), actor, news);
}

export const sessionNews: Listeners = {
  async "session.changed"(tx, { before, after: session, actor }, services) {
    if (!isOver(session, services.clock()) && isWorthTelling(before, session))
      await notifyTakingPart(tx, services, actor, { topic: "changed", session, before });
  },
  "session.repliesLapsed"(tx, { before, session, playerIds, actor }, services) {
    if (isOver(session, services.clock())) return;
    const otherIds = without(playerIds, ...hostIdsOf(session));
    queueNewsForOthers(tx, services, otherIds, actor, { topic: "changed", session, before });
  },
  async "session.deleted"(tx, { session, actor }, services) {
    if (!isOver(session, services.clock())) await notifyTakingPart(tx, services, actor, { topic: "deleted", session });
  },
  "session.cancelled": (tx, { session, actor }, services) =>
    notifyTakingPart(tx, services, actor, { topic: "cancelled", session }),
  "session.reinstated": (tx, { session, actor }, services) =>
    notifyTakingPart(tx, services, actor, { topic: "reinstated", session }),
  "session.transferred": (tx, { session, ownerId }, services) =>
    queueNews(tx, services, [ownerId], { topic: "madeOwner", session }),
  "session.cohostChanged"(tx, { session, playerId, actor, isCohost }, services) {
    if (hasEnded(session, services.clock())) return;
    queueNewsForOthers(tx, services, [playerId], actor, { topic: isCohost ? "madeCohost" : "dismissed", session });
  },
  "session.playerRemoved"(tx, { session, playerId, actor, couldSee }, services) {
    if (couldSee) queueNews(tx, services, [playerId], { topic: "removed", session, actorId: actor.id });
  },
  "guest.removed": (tx, { session, guest, actor }, services) =>
    queueNewsForOthers(tx, services, [guest.playerId], actor, { topic: "guestRemoved", session }),

  "seat.added": (tx, { session, playerId, actor }, services) =>
    queueNewsForOthers(tx, services, [playerId], actor, { topic: "seated", session }),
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
};
