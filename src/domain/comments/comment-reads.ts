import type { Comment, Session } from "../../db/generated/client.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { viewerCanSee, visibleSession } from "../sessions/session-access.ts";
import { canManage } from "../sessions/session-facts.ts";
import { sessionById } from "../sessions/sessions.loaders.ts";
import { commentById, pageOfComments } from "./comments.loaders.ts";

export type { Comment };

/** An invite code alone shows none. */
export async function listComments(scope: Scope, session: Session, args: PageArgs): Promise<Page<Comment>> {
  return pageOfComments(scope, null, args, (await viewerCanSee(scope, session)) ? session.id : null);
}

export async function visibleComment(scope: Scope, id: number): Promise<Comment | null> {
  const comment = await commentById(scope, id);
  return comment && (await visibleSession(scope, comment.sessionId)) && comment;
}

export function canDeleteComment(player: Player, comment: Comment, session: Session): boolean {
  return comment.authorId === player.id || canManage(player, session);
}

export async function viewerCanDeleteComment(scope: Scope, comment: Comment): Promise<boolean> {
  const session = await sessionById(scope, comment.sessionId);
  return session !== null && canDeleteComment(actorOf(scope), comment, session);
}
