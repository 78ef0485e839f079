import { z } from "zod";
import { conflict, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { filled, paragraphs, parseInput } from "../../common/input.ts";
import type { Comment } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { ROWS_PER_UNIT, type RemovableContent } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { refuseRemoved } from "../sessions/session-access.ts";
import { inSessionTransaction, lockSessionOf, type LockedSession } from "../sessions/session-locks.ts";
import { canDeleteComment } from "./comment-reads.ts";

const MAX_COMMENTS = 2000;

export const COMMENTS: CreationQuota = {
  max: 20_000,
  what: "comments",
  count: (tx, authorId) => tx.comment.count({ where: { authorId } }),
};

const commentFields = z.strictObject({ text: filled(paragraphs(2000)) });

/** The session's lock covers its comments. */
async function lockComment(tx: Transaction, actor: Player, id: string): Promise<LockedSession & { comment: Comment }> {
  const where = { id: parseId("Comment", id) };
  const locked = await lockSessionOf(tx, actor, "comment", (await tx.comment.findUnique({ where }))?.sessionId);
  const comment = await tx.comment.findUnique({ where });
  if (!comment) throw notFound("comment");
  return { ...locked, comment };
}

export function postComment(scope: Scope, sessionId: string, input: z.input<typeof commentFields>): Promise<Comment> {
  const { text } = parseInput(commentFields, input);
  return inSessionTransaction(scope, { id: sessionId }, async (tx, { actor: author, session, status }) => {
    refuseRemoved(status);
    if ((await tx.comment.count({ where: { sessionId: session.id } })) >= MAX_COMMENTS)
      throw conflict("LIMIT_REACHED", `A session can have at most ${MAX_COMMENTS} comments.`);
    await refuseOverQuota(tx, COMMENTS, author.id);
    const data = { sessionId: session.id, authorId: author.id, text, createdAt: scope.clock() };
    const comment = await tx.comment.create({ data });
    await recordEvent(tx, scope, "comment.posted", { session, comment });
    return comment;
  });
}

export function editComment(scope: Scope, id: string, input: z.input<typeof commentFields>): Promise<Comment> {
  const { text } = parseInput(commentFields, input);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { session, status, comment: before } = await lockComment(tx, actor, id);
    if (before.authorId !== actor.id) throw forbidden("NOT_AUTHOR", "Only its author may edit a comment.");
    refuseRemoved(status);
    if (text === before.text) return before;
    const comment = await tx.comment.update({ where: { id: before.id }, data: { text, editedAt: scope.clock() } });
    await recordEvent(tx, scope, "comment.changed", { session, comment });
    return comment;
  });
}

export function deleteComment(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { session, comment } = await lockComment(tx, actor, id);
    if (!canDeleteComment(actor, comment, session))
      throw forbidden("NOT_AUTHOR", "Only its author, a host or an admin may delete a comment.");
    await recordEvent(tx, scope, "comment.deleted", { session, comment });
    await tx.comment.delete({ where: { id: comment.id } });
    return comment.id;
  });
}

export const POSTED_COMMENTS: RemovableContent = {
  what: "comments",
  count: COMMENTS.count,
  async remove(tx, { player, limit }, services) {
    const found = await tx.comment.findMany({
      where: { authorId: player.id },
      include: { session: true },
      take: limit * ROWS_PER_UNIT,
    });
    for (const { session, ...comment } of found)
      await recordEvent(tx, services, "comment.deleted", { session, comment });
    await tx.comment.deleteMany({ where: { id: { in: found.map(({ id }) => id) } } });
    return found.length / ROWS_PER_UNIT;
  },
};
