import { isNotNil, minBy } from "es-toolkit";
import { parseId } from "../../common/id.ts";
import type { Answer, Poll, PollOption, Session, Vote } from "../../db/generated/client.ts";
import type { Page, PageArgs } from "../core/pages.ts";
import type { Player } from "../core/player.ts";
import { actorOf, isOwnerOrAdmin, type Scope } from "../core/scope.ts";
import { playersByIds } from "../players/player-reads.ts";
import { isBooked } from "../sessions/participants.ts";
import { viewerCanSee, viewerCanTakePart } from "../sessions/session-access.ts";
import { canManage, isOver } from "../sessions/session-facts.ts";
import { participantBySessionAndPlayer, sessionById } from "../sessions/sessions.loaders.ts";
import {
  optionsByPollId,
  pageOfPolls,
  pollById,
  pollsBySessionId,
  pollVisibility,
  votesByOptionId,
} from "./polls.loaders.ts";

export type { Answer, Poll, PollOption, Vote };

export interface PollListArgs extends PageArgs {
  isClosed?: boolean | null;
}

/** `session` is the one that the poll was opened for. Reinstating that lets the voting go on. */
export function isClosed({ closedAt, closesAt }: Poll, session: Session | null, now: Date): boolean {
  return closedAt !== null || (closesAt !== null && closesAt <= now) || (session !== null && isOver(session, now));
}

export async function isClosedNow(scope: Scope, poll: Poll): Promise<boolean> {
  return isClosed(poll, await sessionById(scope, poll.sessionId), scope.clock());
}

export async function closingTimeOf(scope: Scope, { closedAt, closesAt, sessionId }: Poll): Promise<Date | null> {
  const ends = [closesAt, (await sessionById(scope, sessionId))?.endsAt].filter((end) => end && end <= scope.clock());
  return minBy([closedAt, ...ends].filter(isNotNil), Number) ?? null;
}

export function hasPassed({ startsAt }: PollOption, now: Date): boolean {
  return startsAt !== null && startsAt < now;
}

/** Closing a session's poll changes the session, so it is managed by the hosts and not by its author. */
export function canManagePoll(player: Player, poll: Poll, session: Session | null): boolean {
  return session ? canManage(player, session) : isOwnerOrAdmin(player, poll.authorId);
}

export async function visiblePoll(scope: Scope, id: number | null): Promise<Poll | null> {
  const poll = await pollById(scope, id);
  return poll && (await pollVisibility.holdsFor(scope, poll.id)) ? poll : null;
}

export function findPoll(scope: Scope, id: string): Promise<Poll | null> {
  return visiblePoll(scope, parseId("Poll", id));
}

export function listPolls(scope: Scope, args: PollListArgs): Promise<Page<Poll>> {
  return pageOfPolls(scope, { isClosed: args.isClosed }, args);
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
  return !isClosed(poll, session, scope.clock()) && (!session || viewerCanTakePart(scope, session));
}

export async function countAnswers(scope: Scope, option: PollOption, wanted: Answer): Promise<number> {
  return (await votesByOptionId(scope, option.id)).filter(({ answer }) => answer === wanted).length;
}

export async function viewerAnswer(scope: Scope, option: PollOption): Promise<Answer | null> {
  const { id } = actorOf(scope);
  return (await votesByOptionId(scope, option.id)).find(({ playerId }) => playerId === id)?.answer ?? null;
}

/** Lists those who said no to an option, and hold a seat or a position in line in the poll's session. */
export async function noVotersInSession(scope: Scope, option: PollOption): Promise<Player[]> {
  const sessionId = (await pollById(scope, option.pollId))?.sessionId;
  if (!sessionId) return [];
  const votes = (await votesByOptionId(scope, option.id)).filter(({ answer }) => answer === "NO");
  const participants = await Promise.all(
    votes.map(({ playerId }) => participantBySessionAndPlayer(scope, { sessionId, playerId })),
  );
  return playersByIds(
    scope,
    participants.flatMap((participant) => (participant && isBooked(participant.status) ? participant.playerId : [])),
  );
}
