import { isNil, sortBy, union } from "es-toolkit";
import type { z } from "zod";
import { badInput, conflict, notFound } from "../../common/errors.ts";
import { readPlainId } from "../../common/id.ts";
import { parseInput } from "../../common/input.ts";
import type { Poll, PollOption, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import { withoutBlocks } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { book, bookingsFor, recordBookings, withdraw } from "../sessions/bookings.ts";
import { isBooked, statusesIn } from "../sessions/participants.ts";
import { standingIn } from "../sessions/session-access.ts";
import { DEFAULT_DURATION_MINUTES, hostIdsOf, isMoved, refuseOver } from "../sessions/session-facts.ts";
import { newSession, type NewSession } from "../sessions/session-fields.ts";
import { changeSession, draftOf, insertSession } from "../sessions/session-writes.ts";
import { ONE_SESSION } from "../sessions/sessions.events.ts";
import { lockManagedPoll } from "./poll-access.ts";
import { unseating } from "./poll-fields.ts";

export interface ClosingArgs {
  id: string;
  optionId?: string | null;
  session?: z.input<typeof newSession> | null;
  unseatIds?: string[] | null;
}

const MIN_DEFAULT_CAPACITY = 4;

function choiceOf({ startsAt, gameId }: PollOption): { startsAt?: Date; gameId?: string } {
  return { ...(startsAt && { startsAt }), ...(gameId !== null && { gameId: String(gameId) }) };
}

async function yesVoterIds(tx: Transaction, option: PollOption, hostIds: number[]): Promise<number[]> {
  const votes = await tx.vote.findMany({ where: { optionId: option.id, answer: "YES" }, orderBy: { position: "asc" } });
  const voterIds = votes.map(({ playerId }) => playerId);
  return lockActivePlayers(tx, await withoutBlocks(tx, voterIds, hostIds));
}

/** Takes the seats and positions in line of those no voters whom the actor has picked. They may join again. */
async function unseatNoVoters(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  before: Session,
  option: PollOption,
  unseatIds: number[],
): Promise<Session> {
  if (unseatIds.length === 0) return before;
  if (before.ownerId !== actor.id && unseatIds.some((id) => id === before.ownerId))
    throw badInput("unseatIds", "must not name the session's owner, who alone can give up their seat");
  // Someone who has changed their answer since the actor looked keeps their seat.
  const votes = await tx.vote.findMany({ where: { optionId: option.id, answer: "NO", playerId: { in: unseatIds } } });
  const statuses = await statusesIn(tx, before.id);
  let session = before;
  // Those in line go first, so that none of them is given a freed seat.
  for (const { playerId } of sortBy(votes, [(vote) => Number(statuses.get(vote.playerId) === "SEATED")])) {
    const from = statuses.get(playerId) ?? null;
    if (!isBooked(from)) continue;
    const { restingStatus: to } = await standingIn(tx, session, playerId);
    session = await withdraw(tx, scope, session, playerId, { from, to });
    if (playerId !== actor.id)
      await recordEvent(tx, scope, "seat.changedOnBehalf", { session, playerId, change: "LEFT" });
  }
  return session;
}

async function updateByOption(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  before: Session,
  option: PollOption,
  unseatIds: number[],
): Promise<Session> {
  refuseOver(before, scope.clock());
  const changed = await changeSession(tx, scope, ONE_SESSION, before, choiceOf(option));
  const session = await unseatNoVoters(tx, scope, actor, changed, option, unseatIds);
  const statuses = await statusesIn(tx, session.id);
  const newcomerIds = (await yesVoterIds(tx, option, hostIdsOf(session))).filter((id) => {
    const status = statuses.get(id) ?? null;
    // A vote must not bring back someone who has since left a private session.
    const isShutOut = status === null && session.visibility === "PRIVATE" && !hostIdsOf(session).includes(id);
    // Those who have said that they cannot come meant this time, unless the poll has changed it.
    const hasDeclined = (status === "CANNOT_COME" || status === "SKIPPING") && !isMoved(before, session);
    return !isBooked(status) && status !== "REMOVED" && !isShutOut && !hasDeclined;
  });
  return book(tx, scope, session, newcomerIds);
}

/** With no fields given, the session has a seat for each yes. */
async function createFromOption(
  tx: Transaction,
  scope: Scope,
  actor: Player,
  poll: Poll,
  option: PollOption,
  given: NewSession | null,
): Promise<Session> {
  const voterIds = await yesVoterIds(tx, option, [actor.id]);
  const capacity = Math.max(voterIds.length, MIN_DEFAULT_CAPACITY);
  const fields =
    given ??
    parseInput(newSession, {
      capacity,
      durationMinutes: DEFAULT_DURATION_MINUTES,
      ownerTakesSeat: false,
      title: poll.title,
    });
  const saidNo = (await tx.vote.count({ where: { optionId: option.id, playerId: actor.id, answer: "NO" } })) > 0;
  const ownerTakesSeat = fields.ownerTakesSeat && !saidNo;
  const draft = draftOf(scope, actor, { ...fields, ...choiceOf(option), ownerTakesSeat });
  const roster = bookingsFor(union(ownerTakesSeat ? [actor.id] : [], voterIds), fields.capacity);
  const session = await insertSession(tx, scope, ONE_SESSION, { ...draft, roster });
  await recordBookings(tx, scope, session, roster.slice(draft.roster.length));
  return session;
}

/** The poll's lock makes a repeat find the option chosen, so that closing twice makes one session. */
export function closePoll(scope: Scope, { id, optionId, session: input, unseatIds }: ClosingArgs): Promise<Poll> {
  const fields = input ? parseInput(newSession, input) : null;
  const unseated = parseInput(unseating, { unseatIds }).unseatIds ?? [];
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { poll: before, session: subject } = await lockManagedPoll(tx, actor, id);
    const options = await tx.pollOption.findMany({ where: { pollId: before.id } });
    const chosen = isNil(optionId) ? null : options.find((option) => option.id === readPlainId(optionId));
    if (chosen === undefined) throw notFound("option in this poll");
    if (chosen ? chosen.isChosen : before.closedAt !== null) return before;
    if (options.some(({ isChosen }) => isChosen))
      throw conflict("POLL_DECIDED", "This poll was closed on another option.");

    let session = subject;
    if (chosen) {
      await tx.pollOption.update({ where: { id: chosen.id }, data: { isChosen: true } });
      session = await (subject
        ? updateByOption(tx, scope, actor, subject, chosen, unseated)
        : createFromOption(tx, scope, actor, before, chosen, fields));
    }
    const data = { closedAt: scope.clock(), madeSessionId: subject ? null : (session?.id ?? null) };
    const poll = await tx.poll.update({ where: { id: before.id }, data });
    await recordEvent(tx, scope, "poll.closed", { poll, chosen, session });
    return poll;
  });
}
