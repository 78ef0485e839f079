import { parseId } from "../../common/id.ts";
import type { Answer, Poll, PollOption, Session, Vote } from "../../db/generated/client.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isAdmin, isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { viewerCanSee, viewerCanTakePart, visibleSession } from "../sessions/session-access.ts";
import { canManage } from "../sessions/session-facts.ts";
import { sessionById } from "../sessions/sessions.loaders.ts";
import { optionsByPollId, pageOfPolls, pollById, pollsBySessionId, votesByOptionId } from "./polls.loaders.ts";

export type { Answer, Poll, PollOption, Vote };

export interface PollListArgs extends PageArgs {
  isClosed?: boolean | null;
}

export function isClosed({ closedAt, closesAt }: Poll, now: Date): boolean {
  return closedAt !== null || (closesAt !== null && closesAt <= now);
}

/** Closing a session's poll changes the session, so it is managed by the hosts and not by its author. */
export function canManagePoll(player: Player, poll: Poll, session: Session | null): boolean {
  return session ? canManage(player, session) : isOwnerOrAdmin(player, poll.authorId);
}

export async function visiblePoll(scope: Scope, id: number | null): Promise<Poll | null> {
  const poll = await pollById(scope, id);
  return poll && (poll.sessionId === null || (await visibleSession(scope, poll.sessionId))) ? poll : null;
}

export function findPoll(scope: Scope, id: string): Promise<Poll | null> {
  return visiblePoll(scope, parseId("Poll", id));
}

export function listPolls(scope: Scope, args: PollListArgs): Promise<Page<Poll>> {
  return pageOfPolls(scope, { isClosed: args.isClosed, isForAdmin: isAdmin(actorOf(scope)) }, args);
}

/** An invite code alone shows none. */
export async function pollsOfSession(scope: Scope, session: Session): Promise<Poll[]> {
  return (await viewerCanSee(scope, session)) ? pollsBySessionId(scope, session.id) : [];
}

export async function chosenOption(scope: Scope, poll: Poll): Promise<PollOption | null> {
  return (await optionsByPollId(scope, poll.id)).find(({ isChosen }) => isChosen) ?? null;
}

export async function viewerCanManagePoll(scope: Scope, poll: Poll): Promise<boolean> {
  return canManagePoll(actorOf(scope), poll, await sessionById(scope, poll.sessionId));
}

export async function viewerCanVote(scope: Scope, poll: Poll): Promise<boolean> {
  const session = await sessionById(scope, poll.sessionId);
  return !isClosed(poll, scope.clock()) && (!session || viewerCanTakePart(scope, session));
}

export async function countAnswers(scope: Scope, option: PollOption, wanted: Answer): Promise<number> {
  return (await votesByOptionId(scope, option.id)).filter(({ answer }) => answer === wanted).length;
}

export async function viewerAnswer(scope: Scope, option: PollOption): Promise<Answer | null> {
  const { id } = actorOf(scope);
  return (await votesByOptionId(scope, option.id)).find(({ playerId }) => playerId === id)?.answer ?? null;
}
