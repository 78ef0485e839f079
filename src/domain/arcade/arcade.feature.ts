import { Channel } from "../../db/messages/message-bus.ts";
import type { Feature } from "../core/services.ts";
import { retireScenarios } from "./scenarios.ts";

/** Its key is the match's id. It wakes the subscriptions to that match on every server. */
export const matchChannel = new Channel<null>("match");

export const arcade: Feature = {
  listeners: {
    "match.moved": (tx, { match }) => matchChannel.publish(tx, match.id, null),
    "match.ended": (tx, { match }) => matchChannel.publish(tx, match.id, null),

    // Matches outlive their session, and what was private must not come into the open.
    async "session.deleted"(tx, { session: { id, visibility } }) {
      if (visibility === "PRIVATE") await tx.match.updateMany({ where: { sessionId: id }, data: { isHidden: true } });
    },

    // The player's scenarios go, and so do the matches that they played alone.
    async "player.deleted"(tx, { player: { id: playerId } }) {
      const where = { players: { some: { playerId }, every: { playerId } } };
      const running = await tx.match.findMany({ where: { ...where, status: "RUNNING" }, select: { id: true } });
      for (const { id } of running) matchChannel.publish(tx, id, null);
      await tx.match.deleteMany({ where });
      await retireScenarios(tx, { authorId: playerId });
    },
  },
};
