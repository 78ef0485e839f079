import type { Transaction } from "../../db/database.ts";
import type { Poll, Session } from "../../db/generated/client.ts";
import { Channel } from "../../db/messages/message-bus.ts";
import { onDeletePlayer } from "../core/row-steps.ts";
import type { Feature } from "../core/services.ts";
import { statusIn } from "../sessions/participants.ts";
import { sessionChannel } from "../sessions/session-updates.feature.ts";
import { mergeOptions } from "./merge-options.ts";
import { deadlineWorker } from "./poll-deadlines.ts";

/** Announces a change to a poll. The key is the poll's id. */
export const pollChannel = new Channel<null>("poll");

function publishPoll(tx: Transaction, { poll }: { poll: Poll }): void {
  pollChannel.publish(tx, poll.id, null);
  const sessionId = poll.sessionId ?? poll.madeSessionId;
  if (sessionId !== null) sessionChannel.publish(tx, sessionId, { gameIds: [], isDiscussion: true });
}

/** A yes asks for a seat, so leaving takes it back. "Cannot come" is said of one day, and leaves a yes to another. */
async function dropYesVotes(tx: Transaction, session: Session, playerId: number): Promise<void> {
  const yes = { playerId, answer: "YES" } as const;
  const undecided = await tx.poll.findMany({
    where: { sessionId: session.id, options: { none: { isChosen: true }, some: { votes: { some: yes } } } },
  });
  if (undecided.length === 0 || (await statusIn(tx, session.id, playerId)) === "CANNOT_COME") return;
  await tx.vote.deleteMany({ where: { ...yes, option: { pollId: { in: undecided.map(({ id }) => id) } } } });
  for (const poll of undecided) publishPoll(tx, { poll });
}

export const polls: Feature = {
  // That statement makes no leave from a session that has a poll.
  ignoresQuickSeats: true,
  workers: [deadlineWorker],
  withdrawalSteps: [onDeletePlayer("votes", "playerId", "DELETE"), onDeletePlayer("polls", "authorId", "SET NULL")],
  listeners: {
    "poll.changed": publishPoll,
    "poll.closed": publishPoll,
    "poll.deadlineReached": publishPoll,
    "seat.left": (tx, { session, playerId }) => dropYesVotes(tx, session, playerId),
    async "game.merged"(tx, { kept, dropped }) {
      for (const poll of await mergeOptions(tx, kept.id, dropped.id)) publishPoll(tx, { poll });
    },
    "session.playerRemoved": (tx, { session, playerId }) =>
      tx.vote.deleteMany({ where: { playerId, option: { poll: { sessionId: session.id } } } }),
  },
};
