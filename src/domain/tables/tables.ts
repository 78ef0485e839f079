import { isEqual, pick } from "es-toolkit";
import { z } from "zod";
import { badInput, conflict, forbidden } from "../../common/errors.ts";
import { type Nullable, parseInput, withoutUndefined } from "../../common/input.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { RemovableContent } from "../core/feature.ts";
import type { Player } from "../core/player.ts";
import { type CreationQuota, refuseOverQuota } from "../core/quotas.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { takeSeat } from "../sessions/seats.ts";
import { canSeeIn, refuseRemoved, requireHost } from "../sessions/session-access.ts";
import { canManage, refuseEnded, refuseOver, type Session } from "../sessions/session-facts.ts";
import { inHostTransaction, inSessionTransaction } from "../sessions/session-locks.ts";
import { lockGameIfAny } from "../sessions/session-writes.ts";
import {
  liesWithin,
  mayOpenTable,
  overlaps,
  requireTableHost,
  sitsAt,
  type Table,
  type TableWithSeats,
  timesOf,
} from "./table-facts.ts";
import { newTable, spanOf, tableChanges, WHOLE_NIGHT } from "./table-fields.ts";
import { tellOfTable } from "./table-news.ts";
import { lockTable, type Night, nightIn, removeTable, seat } from "./table-writes.ts";

const MAX_TABLES = 100;
/** This keeps one member from taking every table of a night. */
const MAX_OF_PLAYER = 5;

export const TABLES: CreationQuota = {
  max: 20_000,
  what: "tables",
  count: (tx, creatorId) => tx.table.count({ where: { creatorId } }),
};

function refuseTooMany(actor: Player, { session, tables }: Night): void {
  if (tables.length >= MAX_TABLES) throw conflict("LIMIT_REACHED", `A session can have at most ${MAX_TABLES} tables.`);
  if (!canManage(actor, session) && tables.filter(({ creatorId }) => creatorId === actor.id).length >= MAX_OF_PLAYER)
    throw conflict("LIMIT_REACHED", `A player can open at most ${MAX_OF_PLAYER} tables in a session.`);
}

export function openTable(scope: Scope, sessionId: string, input: z.input<typeof newTable>): Promise<Table> {
  const { gameId, capacity, title = null, note = null, hostTakesSeat, ...times } = parseInput(newTable, input);
  return inSessionTransaction(scope, { id: sessionId }, async (tx, locked) => {
    const { actor, status } = locked;
    refuseRemoved(status);
    refuseOver(locked.session, scope.clock());
    if (locked.session.tableOpeners === "HOSTS") requireHost(actor, locked.session);
    if (!mayOpenTable(actor, locked.session, status === "SEATED"))
      throw forbidden("NOT_SEATED", "Take a seat in the session before you open a table.");
    const span = spanOf(locked.session, WHOLE_NIGHT, times);
    const session = hostTakesSeat
      ? await takeSeat(tx, scope, { ...locked, player: actor }, { mayWait: false })
      : locked.session;
    const night = await nightIn(tx, session);
    refuseTooMany(actor, night);
    await refuseOverQuota(tx, TABLES, actor.id);

    const people = { hostId: actor.id, creatorId: actor.id };
    const data = {
      ...span,
      ...people,
      sessionId: session.id,
      gameId: await lockGameIfAny(tx, gameId),
      capacity,
      title,
      note,
    };
    const empty = await tx.table.create({ data });
    const table = hostTakesSeat ? await seat(tx, scope, night, empty, { playerId: actor.id, guestId: null }) : empty;
    await recordEvent(tx, scope, "table.opened", { session, table });
    return table;
  });
}

export function updateTable(scope: Scope, id: string, input: Nullable<z.input<typeof tableChanges>>): Promise<Table> {
  const { gameId, startsAt, durationMinutes, ...columns } = parseInput(tableChanges, input);
  return inPlayerTransaction(scope, async (tx, player) => {
    const { actor, session, tables, table: before } = await lockTable(tx, player, id);
    requireTableHost(actor, before, session);
    refuseEnded(session, scope.clock());
    if ((columns.capacity ?? before.capacity) < before.playerCount)
      throw badInput("capacity", `must not be below the ${before.playerCount} seats taken`);
    const span = spanOf(session, before, { startsAt, durationMinutes });
    const others = tables.filter((other) => other !== before && overlaps(other, span));
    if (others.some((other) => before.seats.some((sitter) => sitsAt(other, sitter))))
      throw conflict("TABLES_OVERLAP", "Someone at this table sits at another one at that time.");

    // Words are removed with whoever wrote them last.
    const author = (columns.title ?? columns.note) && { creatorId: actor.id };
    const game = gameId !== undefined && { gameId: await lockGameIfAny(tx, gameId) };
    const table = await tx.table.update({
      where: { id: before.id },
      data: { ...withoutUndefined(columns), ...span, ...game, ...author },
    });
    await recordEvent(tx, scope, "table.changed", { session, table, before });
    if (table.gameId !== before.gameId || !isEqual(timesOf(table, session), timesOf(before, session)))
      await tellOfTable(tx, scope, peopleOf(before), { session, table }, "changed");
    return table;
  });
}

function peopleOf({ hostId, seats }: TableWithSeats): (number | null)[] {
  return [hostId, ...seats.map(({ playerId }) => playerId)];
}

export function deleteTable(scope: Scope, id: string): Promise<number> {
  return inPlayerTransaction(scope, async (tx, player) => {
    const { actor, session, table } = await lockTable(tx, player, id);
    requireTableHost(actor, table, session);
    await tellOfTable(tx, scope, peopleOf(table), { session, table }, "closed");
    await removeTable(tx, scope, session, table);
    return table.id;
  });
}

/** A date that the actor cannot see is passed over. */
async function tablesOfLastDate(tx: Transaction, actor: Player, { seriesId, startsAt }: Session): Promise<Table[]> {
  const where = { seriesId, startsAt: { lt: startsAt }, tableCount: { gt: 0 } };
  for (const date of seriesId === null ? [] : await tx.session.findMany({ where, orderBy: { startsAt: "desc" } })) {
    if (await canSeeIn(tx, date, actor.id)) return (await nightIn(tx, date)).tables;
  }
  throw conflict("NO_TABLES", "No earlier date of its series has tables.");
}

/** The copies are empty, and the actor hosts them. A table that no longer fits into the night gets the night's times. */
export function copyTables(scope: Scope, sessionId: string): Promise<Session> {
  return inHostTransaction(scope, sessionId, async (tx, session, actor) => {
    refuseOver(session, scope.clock());
    if (session.tableCount > 0) throw conflict("HAS_TABLES", "This date has tables already.");
    const data = (await tablesOfLastDate(tx, actor, session)).map((table) => ({
      ...pick(table, ["gameId", "title", "note", "capacity", "startOffset", "endOffset"]),
      ...(!liesWithin(table, session) && WHOLE_NIGHT),
      sessionId: session.id,
      hostId: actor.id,
      creatorId: actor.id,
    }));
    await refuseOverQuota(tx, TABLES, actor.id, data.length);
    for (const table of await tx.table.createManyAndReturn({ data }))
      await recordEvent(tx, scope, "table.opened", { session, table });
    return tx.session.findUniqueOrThrow({ where: { id: session.id } });
  });
}

export const OPENED_TABLES: RemovableContent = {
  what: "tables",
  count: TABLES.count,
  async remove(tx, { player, limit }, services) {
    const found = await tx.table.findMany({
      where: { creatorId: player.id },
      orderBy: { sessionId: "asc" },
      take: limit,
    });
    for (const { id, sessionId } of found) {
      const session = await lockRow(tx, "sessions", sessionId, "NO KEY UPDATE");
      const table = await tx.table.findUnique({ where: { id }, include: { seats: true } });
      if (!session || !table) continue;
      await tellOfTable(tx, services, peopleOf(table), { session, table: { ...table, title: null } }, "closed");
      await removeTable(tx, services, session, table);
    }
    return found.length;
  },
};
