import type { Poll, Session } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import { writeAtCommit, type Transaction } from "../../db/transaction.ts";
import type { EventOf } from "../core/events.ts";
import type { Listeners } from "../core/feature.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { sessionChannel } from "../sessions/session-updates.ts";
import { mergeOptions } from "./merge-options.ts";
import { deleteYesVotes, logLossOfYesVotes } from "./polls.sql.ts";

/** Announces a change to a poll. The key is the poll's id. */
export const pollChannel = new Channel<null>("poll");

function publishPoll(tx: Transaction, { poll }: { poll: Poll }): void {
  pollChannel.publish(tx, poll.id, null);
  const sessionId = poll.sessionId ?? poll.madeSessionId;
  if (sessionId !== null) sessionChannel.publish(tx, sessionId, { gameIds: [], isDiscussion: true });
}

/** A yes asks for a seat, so leaving takes it back. A poll's subscribers hear of that through its session. */
const dropYesVotes = gatherUntilCommit<EventOf<"seat.left">>((tx, { clock }, leaves) => {
  const [sessionIds, playerIds] = [leaves.map(({ session }) => session.id), leaves.map(({ playerId }) => playerId)];
  writeAtCommit(
    tx,
    logLossOfYesVotes({ sessionIds, playerIds, actorId: leaves[0]?.actor.id ?? null, at: clock(), heldFor: null }),
  );
  writeAtCommit(tx, deleteYesVotes({ sessionIds, playerIds }));
});

/** A poll is closed while its session is cancelled, and open again afterwards. */
async function recordPollsOf(tx: Transaction, { session }: { session: Session }, services: Services): Promise<void> {
  for (const poll of await tx.poll.findMany({ where: { sessionId: session.id, closedAt: null } }))
    await recordEvent(tx, services, "poll.changed", { poll });
}

export const pollListeners: Listeners = {
  "poll.created": publishPoll,
  "poll.changed": publishPoll,
  "poll.deleted": publishPoll,
  "poll.closed": publishPoll,
  "poll.deadlineReached": publishPoll,
  "seat.left": (tx, event, services) => dropYesVotes(tx, services, event),
  async "game.merged"(tx, { kept, dropped }) {
    for (const poll of await mergeOptions(tx, kept.id, dropped.id)) publishPoll(tx, { poll });
  },
  "session.cancelled": recordPollsOf,
  "session.reinstated": recordPollsOf,
  async "session.playerRemoved"(tx, event, services) {
    const where = { playerId: event.playerId, option: { poll: { sessionId: event.session.id } } };
    if ((await tx.vote.deleteMany({ where })).count === 0) return;
    for (const poll of await tx.poll.findMany({ where: where.option.poll }))
      await recordEvent(tx, services, "poll.changed", { poll });
  },
};
