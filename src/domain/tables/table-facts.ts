import { clip } from "../../common/clip.ts";
import { plus } from "../../common/clock.ts";
import { forbidden } from "../../common/errors.ts";
import type { Table, TableSeat } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import { canManage, type Session } from "../sessions/session-facts.ts";

export type { Table };

export type TableWithSeats = Table & { seats: TableSeat[] };

/** This is a player or, with a `guestId`, one of their guests. */
export type Sitter = Pick<TableSeat, "playerId" | "guestId">;

export type Span = Pick<Table, "startOffset" | "endOffset">;

export function lengthOf({ startsAt, endsAt }: Session): number {
  return endsAt.getTime() - startsAt.getTime();
}

export function timesOf({ startOffset, endOffset }: Span, session: Session): { startsAt: Date; endsAt: Date } {
  return {
    startsAt: plus(session.startsAt, startOffset),
    endsAt: plus(session.startsAt, endOffset ?? lengthOf(session)),
  };
}

export function liesWithin({ startOffset, endOffset }: Span, session: Session): boolean {
  return startOffset >= 0 && startOffset < lengthOf(session) && (endOffset ?? 0) <= lengthOf(session);
}

export function overlaps(one: Span, other: Span): boolean {
  return one.startOffset < (other.endOffset ?? Infinity) && other.startOffset < (one.endOffset ?? Infinity);
}

export function sitsAt({ seats }: { seats: Sitter[] }, { playerId, guestId }: Sitter): boolean {
  return seats.some((seat) => seat.playerId === playerId && seat.guestId === guestId);
}

export function tableName({ title }: Pick<Table, "title">, gameName: string | null): string {
  return title ?? gameName ?? "Open table";
}

export function canManageTable(player: Player, table: Table, session: Session): boolean {
  return table.hostId === player.id || canManage(player, session);
}

export function mayOpenTable(player: Player, session: Session, isSeated: boolean): boolean {
  return canManage(player, session) || (isSeated && session.tableOpeners === "PLAYERS");
}

export interface NamedTable {
  name: string;
  isOwn: boolean;
}

/** Names the reader's tables or, if they have none, lists them all. */
export function describeTables(tables: NamedTable[]): string | null {
  if (tables.length === 0) return null;
  const own = tables.filter(({ isOwn }) => isOwn);
  const names = (own.length > 0 ? own : tables).map(({ name }) => name);
  const label = (own.length > 0 ? "Your table" : "Table") + (names.length > 1 ? "s" : "");
  return `${label}: ${clip(names.join(", "), 500)}.`;
}

export const TABLE_ORDER = [{ startOffset: "asc" as const }, { id: "asc" as const }];

export function requireTableHost(actor: Player, table: Table, session: Session): void {
  if (!canManageTable(actor, table, session))
    throw forbidden("NOT_HOST", "Only the table's host, the session's hosts or an admin may do that.");
}
