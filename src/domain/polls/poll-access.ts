import { forbidden, notFound } from "../../common/errors.ts";
import { parseId, parsePlainId } from "../../common/id.ts";
import type { ParticipantStatus, Poll, PollOption, Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { lockRow } from "../core/transactions.ts";
import { lockSessionOf } from "../sessions/session-locks.ts";
import { canManagePoll } from "./poll-reads.ts";

export interface LockedPoll {
  poll: Poll;
  /** This is the session that the poll was opened for, and `status` is the actor's in it. */
  session: Session | null;
  status: ParticipantStatus | null;
}

/** Locks a poll's session and then the poll. If either is unknown or hidden, the refusal names that `thing`. */
async function lockPoll(tx: Transaction, actor: Player, id: number, thing = "poll"): Promise<LockedPoll> {
  const sessionId = (await tx.poll.findUnique({ where: { id } }))?.sessionId;
  const locked = sessionId ? await lockSessionOf(tx, actor, thing, sessionId) : { session: null, status: null };
  const poll = await lockRow(tx, "polls", id, "NO KEY UPDATE");
  if (!poll || poll.sessionId !== sessionId) throw notFound(thing);
  return { ...locked, poll };
}

/** The option is read again under its poll's lock, since it may have been deleted meanwhile. */
export async function lockOption(
  tx: Transaction,
  actor: Player,
  id: string,
): Promise<LockedPoll & { option: PollOption }> {
  const where = { id: parsePlainId(id) };
  const found = await tx.pollOption.findUnique({ where });
  if (!found) throw notFound("option");
  const locked = await lockPoll(tx, actor, found.pollId, "option");
  const option = await tx.pollOption.findUnique({ where });
  if (!option) throw notFound("option");
  return { ...locked, option };
}

export function requireManager(actor: Player, { poll, session }: LockedPoll): void {
  if (!canManagePoll(actor, poll, session))
    throw forbidden(
      "NOT_POLL_MANAGER",
      `Only ${session ? "the session's hosts" : "the poll's author"} or an admin may do that.`,
    );
}

export async function lockManagedPoll(tx: Transaction, actor: Player, id: string): Promise<LockedPoll> {
  const locked = await lockPoll(tx, actor, parseId("Poll", id));
  requireManager(actor, locked);
  return locked;
}
