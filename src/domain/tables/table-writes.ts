import { notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import type { InviteCode } from "../sessions/invite-codes.ts";
import { hostIdsOf, type Session } from "../sessions/session-facts.ts";
import { type LockedSession, lockSessionOf } from "../sessions/session-locks.ts";
import { overlaps, sitsAt, type Sitter, type Table, TABLE_ORDER, type TableWithSeats } from "./table-facts.ts";
import { tellOfTable } from "./table-news.ts";

// These change the tables of a session that is locked.

export interface Night {
  session: Session;
  /** Each has its seats in their order of arrival. */
  tables: TableWithSeats[];
}

export async function nightIn(tx: Transaction, session: Session): Promise<Night> {
  const tables = await tx.table.findMany({
    where: { sessionId: session.id },
    include: { seats: { orderBy: { id: "asc" } } },
    orderBy: TABLE_ORDER,
  });
  return { session, tables };
}

/** A table of a hidden session gets the same refusal as an unknown one. */
export async function lockTable(
  tx: Transaction,
  actor: Player,
  id: string,
  inviteCode?: InviteCode,
): Promise<LockedSession & Night & { table: TableWithSeats }> {
  const found = await tx.table.findUnique({ where: { id: parseId("Table", id) } });
  const locked = await lockSessionOf(tx, actor, "table", found?.sessionId, inviteCode);
  const { tables } = await nightIn(tx, locked.session);
  const table = tables.find((each) => each.id === found?.id);
  if (!table) throw notFound("table");
  return { ...locked, tables, table };
}

export async function removeTable(tx: Transaction, services: Services, session: Session, table: Table): Promise<void> {
  await recordEvent(tx, services, "table.deleted", { session, table });
  await tx.table.delete({ where: { id: table.id } });
}

export interface Departure {
  /** These seats go. */
  seatIds: number[];
  /** This player gives the table up, if they host it. */
  hostId: number | null;
  /** An empty table ends even if that player hosts the night. */
  isForGood?: boolean;
}

/** The table passes to its longest-seated player, or else to a member whose guest sits there. */
export async function leave(
  tx: Transaction,
  services: Services,
  session: Session,
  before: TableWithSeats,
  { seatIds, hostId, isForGood = false }: Departure,
): Promise<Table> {
  const losesHost = hostId !== null && hostId === before.hostId;
  if (seatIds.length === 0 && !losesHost) return before;
  await tx.tableSeat.deleteMany({ where: { id: { in: seatIds } } });
  const staying = before.seats.filter(({ id }) => !seatIds.includes(id));
  const heir = losesHost ? (staying.find(({ guestId }) => guestId === null) ?? staying[0]) : undefined;
  const table = { ...before, playerCount: staying.length, hostId: heir?.playerId ?? before.hostId };
  if (losesHost && !heir && (isForGood || !hostIdsOf(session).includes(hostId))) {
    await removeTable(tx, services, session, table);
    return table;
  }
  if (table.hostId !== before.hostId) {
    await tx.table.update({ where: { id: table.id }, data: { hostId: table.hostId } });
    await tellOfTable(tx, services, [table.hostId], { session, table }, "madeHost");
  }
  await recordEvent(tx, services, "table.changed", { session, table });
  return table;
}

export function unseat(
  tx: Transaction,
  services: Services,
  session: Session,
  table: TableWithSeats,
  sitter: Sitter,
): Promise<Table> {
  const seatIds = table.seats.filter((seat) => sitsAt({ seats: [seat] }, sitter)).map(({ id }) => id);
  const hostId = seatIds.length > 0 && sitter.guestId === null ? sitter.playerId : null;
  return leave(tx, services, session, table, { seatIds, hostId });
}

/** Seats someone who is in the session, and takes them from any table that overlaps this one. */
export async function seat(
  tx: Transaction,
  services: Services,
  { session, tables }: Night,
  before: Table,
  sitter: Sitter,
): Promise<Table> {
  for (const other of tables.filter((each) => each.id !== before.id && overlaps(each, before)))
    await unseat(tx, services, session, other, sitter);
  await tx.tableSeat.create({ data: { ...sitter, tableId: before.id, sessionId: session.id } });
  return { ...before, playerCount: before.playerCount + 1 };
}
