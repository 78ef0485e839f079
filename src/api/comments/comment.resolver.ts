import { Args, Ctx, Extensions, FieldResolver, ID, Mutation, Resolver, Root } from "type-graphql";
import { listComments, viewerCanDeleteComment, type Comment } from "../../domain/comments/comment-reads.ts";
import { deleteComment, editComment, postComment } from "../../domain/comments/comments.ts";
import type { Page } from "../../domain/core/pages.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Player } from "../../domain/players/player-reads.ts";
import { playerById } from "../../domain/players/players.loaders.ts";
import { viewerCanTakePart, visibleSession } from "../../domain/sessions/session-access.ts";
import type { Session } from "../../domain/sessions/session-facts.ts";
import { ConnectionArgs } from "../../graphql/connection.ts";
import { IdArg, TextArg } from "../../graphql/decorators.ts";
import { PlayerType } from "../players/player.type.ts";
import { SessionIdArg } from "../sessions/session-args.ts";
import { SessionType } from "../sessions/session.type.ts";
import { CommentConnection, CommentType } from "./comment.type.ts";

const TEXT = "Plain text, up to 2,000 characters.";

@Resolver(() => CommentType)
export class CommentResolver {
  @Extensions({ weight: 5000 })
  @Mutation(() => CommentType, { description: "Comments on a session, and notifies those taking part. Costs 5,000." })
  postComment(
    @Ctx("scope") scope: Scope,
    @SessionIdArg() sessionId: string,
    @TextArg("text", TEXT) text: string,
  ): Promise<Comment> {
    return postComment(scope, sessionId, { text });
  }

  @Mutation(() => CommentType, { description: "Changes a comment's text. For its author." })
  editComment(
    @Ctx("scope") scope: Scope,
    @IdArg("The comment's id.") id: string,
    @TextArg("text", TEXT) text: string,
  ): Promise<Comment> {
    return editComment(scope, id, { text });
  }

  @Mutation(() => ID, { description: "Deletes a comment and returns its id. For its author, a host or an admin." })
  deleteComment(@Ctx("scope") scope: Scope, @IdArg("The comment's id.") id: string): Promise<number> {
    return deleteComment(scope, id);
  }

  @FieldResolver(() => PlayerType, { nullable: true, description: "Who wrote it; null once their account is deleted." })
  author(@Ctx("scope") scope: Scope, @Root() comment: Comment): Promise<Player | null> {
    return playerById(scope, comment.authorId);
  }

  @FieldResolver(() => SessionType, { nullable: true, description: "The session that it is on." })
  session(@Ctx("scope") scope: Scope, @Root() comment: Comment): Promise<Session | null> {
    return visibleSession(scope, comment.sessionId);
  }

  @FieldResolver(() => Boolean, { description: "Whether the caller is its author, a host or an admin." })
  viewerCanDelete(@Ctx("scope") scope: Scope, @Root() comment: Comment): Promise<boolean> {
    return viewerCanDeleteComment(scope, comment);
  }
}

@Resolver(() => SessionType)
export class SessionCommentsResolver {
  @FieldResolver(() => CommentConnection, {
    description: "Its comments, the oldest first. An invite code alone shows none.",
  })
  comments(
    @Ctx("scope") scope: Scope,
    @Root() session: Session,
    @Args(() => ConnectionArgs) args: ConnectionArgs,
  ): Promise<Page<Comment>> {
    return listComments(scope, session, args);
  }

  @FieldResolver(() => Boolean, { description: "False for a caller who was removed, or who has only its invite code." })
  viewerCanComment(@Ctx("scope") scope: Scope, @Root() session: Session): Promise<boolean> {
    return viewerCanTakePart(scope, session);
  }
}
