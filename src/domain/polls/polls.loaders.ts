import { createChildLoader, createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { createViewerRule } from "../core/viewer-rule.ts";
import { canSeePoll, pollList } from "./polls.sql.ts";

/** This does not check visibility. Resolvers use `visiblePoll`. */
export const pollById = createIdLoader((db, ids) => db.client.poll.findMany({ where: { id: { in: ids } } }));

export const pageOfPolls = createPageLoader(pollList);

/** Gives the polls that were opened for a session, and the one that made it. */
export const pollsBySessionId = createChildLoader(
  (db, ids) =>
    db.client.poll.findMany({
      where: { OR: [{ sessionId: { in: ids } }, { madeSessionId: { in: ids } }] },
      orderBy: { id: "asc" },
    }),
  ({ sessionId, madeSessionId }) => (sessionId ?? madeSessionId) as number,
);

export const optionsByPollId = createChildLoader(
  (db, ids) => db.client.pollOption.findMany({ where: { pollId: { in: ids } }, orderBy: { id: "asc" } }),
  ({ pollId }) => pollId,
);

export const votesByOptionId = createChildLoader(
  (db, ids) => db.client.vote.findMany({ where: { optionId: { in: ids } }, orderBy: { position: "asc" } }),
  ({ optionId }) => optionId,
);

export const pollVisibility = createViewerRule("polls", canSeePoll);
