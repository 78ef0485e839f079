import { notFound } from "../../common/errors.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Snapshot } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { gameNameOf } from "../games/game-reads.ts";
import { playersByIds } from "../players/player-reads.ts";
import type { Guest } from "../sessions/guests.ts";
import { viewerIsSeated } from "../sessions/participants.ts";
import { visibleSession } from "../sessions/session-access.ts";
import { isOver, type Session } from "../sessions/session-facts.ts";
import { guestsBySessionId, sessionById } from "../sessions/sessions.loaders.ts";
import { mayOpenTable, sitsAt, type Table, TABLE_ORDER, tableName, type TableWithSeats } from "./table-facts.ts";
import { seatsByTableId, tableById, tablesBySessionId } from "./tables.loaders.ts";

export async function visibleTable(scope: Scope, id: number): Promise<Table | null> {
  const table = await tableById(scope, id);
  return table && (await visibleSession(scope, table.sessionId)) && table;
}

export async function tablesOfSession(scope: Scope, { id, tableCount }: Session): Promise<Table[]> {
  return tableCount === 0 ? [] : tablesBySessionId(scope, id);
}

/** Whoever has reached a table can see its session. */
export async function sessionOfTable(scope: Scope, { sessionId }: Table): Promise<Session> {
  const session = await sessionById(scope, sessionId);
  if (!session) throw notFound("session");
  return session;
}

export async function nameOfTable(scope: Scope, table: Table): Promise<string> {
  return tableName(table, await gameNameOf(scope, table));
}

export async function playersAt(scope: Scope, table: Table): Promise<Player[]> {
  const seats = await seatsByTableId(scope, table.id);
  return playersByIds(
    scope,
    seats.filter(({ guestId }) => guestId === null).map(({ playerId }) => playerId),
  );
}

export async function guestsAt(scope: Scope, table: Table): Promise<Guest[]> {
  const [seats, guests] = await Promise.all([
    seatsByTableId(scope, table.id),
    guestsBySessionId(scope, table.sessionId),
  ]);
  return seats.flatMap(({ guestId }) => guests.find(({ id }) => id === guestId) ?? []);
}

export async function viewerSitsAt(scope: Scope, table: Table): Promise<boolean> {
  return sitsAt({ seats: await seatsByTableId(scope, table.id) }, { playerId: actorOf(scope).id, guestId: null });
}

export async function viewerCanOpenTable(scope: Scope, session: Session): Promise<boolean> {
  return !isOver(session, scope.clock()) && mayOpenTable(actorOf(scope), session, await viewerIsSeated(scope, session));
}

export async function snapshotOfTable(scope: Scope, table: Table): Promise<Snapshot> {
  return { lines: [await nameOfTable(scope, table), table.note], authorId: table.hostId };
}

/** Returns a session's tables with their names and seats, for a message about it. */
export async function namedTablesIn(tx: Transaction, session: Session): Promise<(TableWithSeats & { name: string })[]> {
  if (session.tableCount === 0) return [];
  const tables = await tx.table.findMany({
    where: { sessionId: session.id },
    include: { seats: true, game: { select: { name: true } } },
    orderBy: TABLE_ORDER,
  });
  return tables.map((table) => ({ ...table, name: tableName(table, table.game?.name ?? null) }));
}
