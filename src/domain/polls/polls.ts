import { isNil } from "es-toolkit";
import type { z } from "zod";
import { badInput, badInputs, conflict } from "../../common/errors.ts";
import { parseInput } from "../../common/input.ts";
import type { Answer, Poll } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { RemovableContent } from "../core/feature.ts";
import { refuseOverQuota, type CreationQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockGame } from "../games/game-reads.ts";
import { refuseRemoved } from "../sessions/session-access.ts";
import { refuseOver } from "../sessions/session-facts.ts";
import { checkStart } from "../sessions/session-fields.ts";
import { lockManagedSession } from "../sessions/session-locks.ts";
import { lockManagedPoll, lockOption, requireManager, type LockedPoll } from "./poll-access.ts";
import { cancelDeadline, scheduleDeadline } from "./poll-deadlines.ts";
import { addedOption, MAX_OPTIONS, MAX_VOTES_FOR_OPTION, newPoll, type NewOption } from "./poll-fields.ts";
import { hasPassed, isClosed } from "./poll-reads.ts";

const MAX_POLLS_OF_SESSION = 10;

export const POLLS: CreationQuota = {
  max: 2000,
  what: "polls",
  count: (tx, authorId) => tx.poll.count({ where: { authorId } }),
};

function refuseClosed({ poll, session }: LockedPoll, now: Date): void {
  if (session) refuseOver(session, now);
  if (isClosed(poll, session, now)) throw conflict("POLL_CLOSED", "This poll is closed.");
}

async function refuseDecided(tx: Transaction, poll: Poll): Promise<void> {
  if ((await tx.pollOption.count({ where: { pollId: poll.id, isChosen: true } })) > 0)
    throw conflict("POLL_DECIDED", "An option of this poll has been chosen.");
}

function checkDeadline(closesAt: Date | null | undefined, now: Date): void {
  if (closesAt && closesAt <= now) throw badInput("closesAt", "must be in the future");
}

async function insertOption(
  tx: Transaction,
  poll: Poll,
  option: NewOption,
  steps: (string | number)[],
  now: Date,
): Promise<void> {
  const { startsAt = null } = option;
  if (startsAt) checkStart(startsAt, now, steps);
  const data = {
    pollId: poll.id,
    startsAt,
    gameId: isNil(option.gameId) ? null : (await lockGame(tx, option.gameId)).id,
  };
  if ((await tx.pollOption.count({ where: data })) > 0)
    throw badInputs([{ steps, message: "must not offer the same thing twice", reason: "REPEATED_OPTION" }]);
  await tx.pollOption.createMany({ data });
}

export function createPoll(scope: Scope, input: z.input<typeof newPoll>): Promise<Poll> {
  const { title, options, sessionId, closesAt = null } = parseInput(newPoll, input);
  const now = scope.clock();
  checkDeadline(closesAt, now);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const session = isNil(sessionId) ? null : await lockManagedSession(tx, actor, sessionId);
    if (session) refuseOver(session, now);
    if (session && (await tx.poll.count({ where: { sessionId: session.id } })) >= MAX_POLLS_OF_SESSION)
      throw conflict("LIMIT_REACHED", `A session can have at most ${MAX_POLLS_OF_SESSION} polls.`);
    await refuseOverQuota(tx, POLLS, actor.id);
    const data = { title, closesAt, authorId: actor.id, sessionId: session?.id ?? null, createdAt: now };
    const poll = await tx.poll.create({ data });
    for (const [index, option] of options.entries()) await insertOption(tx, poll, option, ["options", index], now);
    await scheduleDeadline(tx, poll);
    await recordEvent(tx, scope, "poll.created", { poll });
    return poll;
  });
}

export function addPollOption(scope: Scope, pollId: string, input: z.input<typeof addedOption>): Promise<Poll> {
  const { option } = parseInput(addedOption, input);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockManagedPoll(tx, actor, pollId);
    const { poll } = locked;
    refuseClosed(locked, scope.clock());
    if ((await tx.pollOption.count({ where: { pollId: poll.id } })) >= MAX_OPTIONS)
      throw conflict("LIMIT_REACHED", `A poll can have at most ${MAX_OPTIONS} options.`);
    await insertOption(tx, poll, option, ["option"], scope.clock());
    await recordEvent(tx, scope, "poll.changed", { poll });
    return poll;
  });
}

export function deletePollOption(scope: Scope, id: string): Promise<Poll> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockOption(tx, actor, id);
    const { poll, option } = locked;
    requireManager(actor, locked);
    await refuseDecided(tx, poll);
    if ((await tx.pollOption.count({ where: { pollId: poll.id } })) === 1)
      throw conflict("LAST_OPTION", "A poll needs an option. Add another first, or delete the poll.");
    await tx.pollOption.delete({ where: { id: option.id } });
    await recordEvent(tx, scope, "poll.changed", { poll });
    return poll;
  });
}

/** With no `closesAt` given, a deadline that is still ahead stays. */
export function reopenPoll(scope: Scope, id: string, given?: Date | null): Promise<Poll> {
  const now = scope.clock();
  checkDeadline(given, now);
  return inPlayerTransaction(scope, async (tx, actor) => {
    const { poll: before, session } = await lockManagedPoll(tx, actor, id);
    await refuseDecided(tx, before);
    if (session) refuseOver(session, now);
    const ahead = before.closesAt && before.closesAt > now ? before.closesAt : null;
    const data = { closedAt: null, closesAt: given === undefined ? ahead : given };
    const poll = await tx.poll.update({ where: { id: before.id }, data });
    await cancelDeadline(tx, before);
    await scheduleDeadline(tx, poll);
    await recordEvent(tx, scope, "poll.changed", { poll });
    return poll;
  });
}

/** A null answer takes the vote back. The same answer again keeps its place in the order. */
export function vote(scope: Scope, optionId: string, answer: Answer | null = null): Promise<Poll> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const locked = await lockOption(tx, actor, optionId);
    const { poll, option, status } = locked;
    refuseRemoved(status);
    refuseClosed(locked, scope.clock());
    if (answer && hasPassed(option, scope.clock())) throw conflict("OPTION_PASSED", "That time has passed.");
    const own = { optionId: option.id, playerId: actor.id };
    if (((await tx.vote.findFirst({ where: own }))?.answer ?? null) === answer) return poll;
    await tx.vote.deleteMany({ where: own });
    if (answer) {
      if ((await tx.vote.count({ where: { optionId: option.id } })) >= MAX_VOTES_FOR_OPTION)
        throw conflict("LIMIT_REACHED", `An option can have at most ${MAX_VOTES_FOR_OPTION} votes.`);
      await tx.vote.createMany({ data: { ...own, answer } });
    }
    await recordEvent(tx, scope, "poll.changed", { poll });
    return poll;
  });
}

async function removePoll(tx: Transaction, services: Services, poll: Poll): Promise<number> {
  await recordEvent(tx, services, "poll.deleted", { poll });
  await cancelDeadline(tx, poll);
  await tx.poll.deleteMany({ where: { id: poll.id } });
  return poll.id;
}

export function deletePoll(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, actor) =>
    removePoll(tx, scope, (await lockManagedPoll(tx, actor, id)).poll),
  );
}

export const OPENED_POLLS: RemovableContent = {
  what: "polls",
  count: (tx, authorId) => tx.poll.count({ where: { authorId } }),
  async remove(tx, { player, limit }, services) {
    const polls = await tx.poll.findMany({ where: { authorId: player.id }, take: limit });
    for (const poll of polls) await removePoll(tx, services, poll);
    return polls.length;
  },
};
