import { Channel } from "../../db/messages/message-bus.ts";
import type { Feature } from "../core/services.ts";
import { retireScenarios } from "./scenarios.ts";

/** Wakes the subscriptions to a match on every server. The key is the match's id. */
export const matchChannel = new Channel<null>("match");

export const arcade: Feature = {
  listeners: {
    "match.moved": (tx, { match }) => matchChannel.publish(tx, match.id, null),
    "match.ended": (tx, { match }) => matchChannel.publish(tx, match.id, null),

    // Matches outlive their session, so those of a private session must stay hidden.
    async "session.deleted"(tx, { session: { id, visibility } }) {
      if (visibility === "PRIVATE") await tx.match.updateMany({ where: { sessionId: id }, data: { isHidden: true } });
    },

    // Delete the player's scenarios, and the matches that they played alone.
    async "player.deleted"(tx, { player: { id: playerId } }) {
      const where = { players: { some: { playerId }, every: { playerId } } };
      const running = await tx.match.findMany({ where: { ...where, status: "RUNNING" }, select: { id: true } });
      for (const { id } of running) matchChannel.publish(tx, id, null);
      await tx.match.deleteMany({ where });
      await retireScenarios(tx, { authorId: playerId });
    },
  },
};
