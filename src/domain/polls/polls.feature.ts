import type { Transaction } from "../../db/database.ts";
import type { Poll } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import type { Feature } from "../core/services.ts";
import { sessionChannel } from "../sessions/session-updates.feature.ts";
import { mergeOptions } from "./merge-options.ts";

/** Announces a change to a poll. The key is the poll's id. */
export const pollChannel = new Channel<null>("poll");

function publishPoll(tx: Transaction, { poll }: { poll: Poll }): void {
  pollChannel.publish(tx, poll.id, null);
  const sessionId = poll.sessionId ?? poll.madeSessionId;
  if (sessionId !== null) sessionChannel.publish(tx, sessionId, { gameIds: [], isDiscussion: true });
}

export const polls: Feature = {
  listeners: {
    "poll.changed": publishPoll,
    "poll.closed": publishPoll,
    async "game.merged"(tx, { kept, dropped }) {
      for (const poll of await mergeOptions(tx, kept.id, dropped.id)) publishPoll(tx, { poll });
    },
    "session.playerRemoved": (tx, { session, playerId }) =>
      tx.vote.deleteMany({ where: { playerId, option: { poll: { sessionId: session.id } } } }),
  },
};
