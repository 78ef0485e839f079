import { isNil } from "es-toolkit";
import { badInput, notFound, Refusal } from "../../common/errors.ts";
import { parsePlainId } from "../../common/id.ts";
import type { Transaction } from "../../db/transaction.ts";
import { refuseBlocked, refuseKeptOut, withoutKeptOut } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction } from "../core/transactions.ts";
import { lockPlayer, refuseSuspended } from "../players/player-reads.ts";
import type { InviteCode } from "../sessions/invite-codes.ts";
import { takeSeat } from "../sessions/seats.ts";
import { requireHost, standingIn } from "../sessions/session-access.ts";
import { refuseEnded, refuseOver } from "../sessions/session-facts.ts";
import { requireTableHost, sitsAt, type Sitter, type Table } from "./table-facts.ts";
import { tellOfTable } from "./table-news.ts";
import { lockTable, seat, unseat } from "./table-writes.ts";

export interface TableSeatArgs {
  id: string;
  inviteCode?: InviteCode;
  guestId?: string | null;
  playerId?: string | null;
}

/** `player` is the one who sits, or the actor where a guest does. */
type Locked = Awaited<ReturnType<typeof lockTable>> & { player: Player; sitter: Sitter };

function inTableSeatTransaction(
  scope: Scope,
  { id, inviteCode, guestId, playerId }: TableSeatArgs,
  work: (tx: Transaction, locked: Locked) => Promise<Table>,
): Promise<Table> {
  if (!isNil(guestId) && !isNil(playerId)) throw badInput("playerId", "must not be given along with guestId");
  return inPlayerTransaction(scope, async (tx, actor) => {
    const player = isNil(playerId) ? actor : await lockPlayer(tx, playerId);
    const locked = await lockTable(tx, actor, id, inviteCode);
    if (isNil(guestId)) return work(tx, { ...locked, player, sitter: { playerId: player.id, guestId: null } });
    const guest = await tx.guest.findFirst({ where: { id: parsePlainId(guestId), sessionId: locked.session.id } });
    if (!guest) throw notFound("guest");
    return work(tx, { ...locked, player, sitter: { playerId: guest.playerId, guestId: guest.id } });
  });
}

async function refuseUnwelcome(tx: Transaction, { actor, player, session, table, sitter }: Locked): Promise<void> {
  const hostIds = table.hostId === null ? [] : [table.hostId];
  if (sitter.playerId === actor.id) return refuseKeptOut((await withoutKeptOut(tx, [actor.id], hostIds)).length === 0);
  requireHost(actor, session);
  if (sitter.guestId !== null) return;
  refuseSuspended(player);
  await refuseBlocked(tx, player, hostIds);
}

/** Joins the night too, under its rules. A refusal by either undoes both. */
export function joinTable(scope: Scope, args: TableSeatArgs): Promise<Table> {
  return inTableSeatTransaction(scope, args, async (tx, locked) => {
    const { actor, player, table: before, tables, sitter } = locked;
    if (sitsAt(before, sitter)) return before;
    await refuseUnwelcome(tx, locked);
    refuseOver(locked.session, scope.clock());
    const standing = player.id === actor.id ? locked : await standingIn(tx, locked.session, player.id);
    const isNewcomer = sitter.guestId === null && standing.status !== "SEATED";
    const session = isNewcomer
      ? await takeSeat(tx, scope, { ...locked, ...standing }, { mayWait: false })
      : locked.session;
    if (before.playerCount === before.capacity)
      throw new Refusal("SESSION_FULL", "TABLE_FULL", "Every seat at that table is taken.");

    const table = await seat(tx, scope, { session, tables }, before, sitter);
    await recordEvent(tx, scope, "table.changed", { session, table });
    await tellOfTable(tx, scope, [sitter.playerId], { session, table }, sitter.guestId ? "guestSeated" : "seated");
    return table;
  });
}

/** The seat in the night stays. If this ends the table, it is returned as it last was. */
export function leaveTable(scope: Scope, args: TableSeatArgs): Promise<Table> {
  return inTableSeatTransaction(scope, args, async (tx, { actor, session, table, sitter }) => {
    if (sitter.playerId !== actor.id) requireTableHost(actor, table, session);
    if (!sitsAt(table, sitter)) return table;
    refuseEnded(session, scope.clock());
    await tellOfTable(tx, scope, [sitter.playerId], { session, table }, sitter.guestId ? "guestUnseated" : "unseated");
    return unseat(tx, scope, session, table, sitter);
  });
}
