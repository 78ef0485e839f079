import { visibleComment, type Comment } from "../../domain/comments/comment-reads.ts";
import { commentEvents } from "../../domain/comments/comments.events.ts";
import { COMMENT, commentListeners } from "../../domain/comments/comments.listeners.ts";
import { commentLogRules } from "../../domain/comments/comments.sql.ts";
import { COMMENTS, POSTED_COMMENTS } from "../../domain/comments/comments.ts";
import type { Feature } from "../../server/feature.ts";
import { CommentResolver, SessionCommentsResolver } from "./comment.resolver.ts";

export const commentsFeature: Feature = {
  resolvers: [CommentResolver, SessionCommentsResolver],
  tables: { comments: { personal: { authorId: { onDelete: "SET NULL", myData: "comments" } }, quotas: [COMMENTS] } },
  nodes: {
    Comment: {
      find: visibleComment,
      log: commentLogRules,
      snapshot: (_scope, { text, authorId }: Comment) => ({ lines: [text], authorId }),
    },
  },
  events: commentEvents,
  listeners: commentListeners,
  removableContent: [POSTED_COMMENTS],
  notificationKinds: [COMMENT],
};
