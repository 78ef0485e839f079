import { onDeletePlayer } from "../core/row-steps.ts";
import type { Feature } from "../core/services.ts";
import { publishUpdate } from "../sessions/session-updates.feature.ts";

export const commentUpdates: Feature = {
  listeners: {
    "comment.posted": (tx, { session }) => publishUpdate(tx, session, { isDiscussion: true }),
    "comment.changed": (tx, { session }) => publishUpdate(tx, session, { isDiscussion: true }),
  },
  withdrawalSteps: [onDeletePlayer("comments", "authorId", "SET NULL")],
};
