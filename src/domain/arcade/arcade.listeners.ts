import type { Prisma } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import type { Listeners, WithdrawalStep } from "../core/feature.ts";
import { retireScenarios } from "./scenarios.ts";

/** Wakes the subscriptions to a match on every server. The key is the match's id. */
export const matchChannel = new Channel<null>("match");

function playedAloneBy(playerId: number): Prisma.MatchWhereInput {
  return { players: { some: { playerId }, every: { playerId } } };
}

/** Those that are running are left to the last transaction, which tells whoever runs or watches them. */
export const deleteSoloMatches: WithdrawalStep = async (tx, { player: { id: playerId }, isDeleting, limit }) => {
  if (!isDeleting) return 0;
  const where = { ...playedAloneBy(playerId), status: { not: "RUNNING" } } as const;
  return (await tx.match.deleteMany({ where, limit })).count;
};

export const arcadeListeners: Listeners = {
  "match.moved": (tx, { match }) => matchChannel.publish(tx, match.id, null),
  "match.ended": (tx, { match }) => matchChannel.publish(tx, match.id, null),

  // Matches outlive their session, so those of a private session must stay hidden.
  async "session.deleted"(tx, { session: { id, visibility } }) {
    if (visibility === "PRIVATE") await tx.match.updateMany({ where: { sessionId: id }, data: { isHidden: true } });
  },

  // Delete the player's scenarios, and the matches that they played alone.
  async "player.deleted"(tx, { player: { id: playerId } }) {
    const where = playedAloneBy(playerId);
    const running = await tx.match.findMany({ where: { ...where, status: "RUNNING" }, select: { id: true } });
    for (const { id } of running) matchChannel.publish(tx, id, null);
    await tx.match.deleteMany({ where });
    await retireScenarios(tx, { authorId: playerId });
  },
};
