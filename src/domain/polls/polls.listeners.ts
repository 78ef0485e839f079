import type { Poll, Session } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import { writeAtCommit, type Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import { sessionChannel } from "../sessions/session-updates.ts";
import { mergeOptions } from "./merge-options.ts";
import { deleteYesVotes } from "./polls.sql.ts";

/** Announces a change to a poll. The key is the poll's id. */
export const pollChannel = new Channel<null>("poll");

function publishPoll(tx: Transaction, { poll }: { poll: Poll }): void {
  pollChannel.publish(tx, poll.id, null);
  const sessionId = poll.sessionId ?? poll.madeSessionId;
  if (sessionId !== null) sessionChannel.publish(tx, sessionId, { gameIds: [], isDiscussion: true });
}

/** A yes asks for a seat, so leaving takes it back. A poll's subscribers hear of that through its session. */
const dropYesVotes = gatherUntilCommit<{ session: Session; playerId: number }>((tx, _services, leaves) => {
  const [sessionIds, playerIds] = [leaves.map(({ session }) => session.id), leaves.map(({ playerId }) => playerId)];
  writeAtCommit(tx, deleteYesVotes({ sessionIds, playerIds }));
});

export const pollListeners: Listeners = {
  "poll.changed": publishPoll,
  "poll.closed": publishPoll,
  "poll.deadlineReached": publishPoll,
  "seat.left": (tx, event, services) => dropYesVotes(tx, services, event),
  async "game.merged"(tx, { kept, dropped }) {
    for (const poll of await mergeOptions(tx, kept.id, dropped.id)) publishPoll(tx, { poll });
  },
  "session.playerRemoved": (tx, { session, playerId }) =>
    tx.vote.deleteMany({ where: { playerId, option: { poll: { sessionId: session.id } } } }),
};
