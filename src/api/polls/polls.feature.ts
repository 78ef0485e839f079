import { deadlineWorker } from "../../domain/polls/poll-deadlines.ts";
import { POLL_CLOSED, pollNotifications } from "../../domain/polls/poll-notifications.ts";
import { visiblePoll, type Poll } from "../../domain/polls/poll-reads.ts";
import { pollEvents } from "../../domain/polls/polls.events.ts";
import { pollListeners } from "../../domain/polls/polls.listeners.ts";
import { pollLogRules, selectOwnVotes } from "../../domain/polls/polls.sql.ts";
import { OPENED_POLLS, POLLS } from "../../domain/polls/polls.ts";
import type { Feature } from "../../server/feature.ts";
import { PollFieldsResolver, PollOptionResolver, SessionPollsResolver, VoteResolver } from "./poll-fields.resolver.ts";
import { PollResolver } from "./poll.resolver.ts";

export const pollsFeature: Feature = {
  resolvers: [PollFieldsResolver, PollOptionResolver, PollResolver, SessionPollsResolver, VoteResolver],
  tables: {
    votes: {
      personal: { playerId: { onDelete: "DELETE", myData: "votes", select: selectOwnVotes } },
      limitedBy: "A player has one for each option.",
    },
    polls: { personal: { authorId: { onDelete: "SET NULL", myData: "polls" } }, quotas: [POLLS] },
    poll_options: { limitedBy: "A poll has at most 50." },
  },
  nodes: {
    Poll: {
      find: visiblePoll,
      log: pollLogRules,
      snapshot: (_scope, { title, authorId }: Poll) => ({ lines: [title], authorId }),
      link: ({ id }) => ({ path: `/polls/${id}`, label: "See the poll" }),
    },
  },
  events: pollEvents,
  listeners: [pollListeners, pollNotifications],
  notificationKinds: [POLL_CLOSED],
  removableContent: [OPENED_POLLS],
  workers: [deadlineWorker],
};
