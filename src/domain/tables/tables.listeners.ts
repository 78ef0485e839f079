import { uniq } from "es-toolkit";
import { badInput } from "../../common/errors.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners, WithdrawalStep } from "../core/feature.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockRow } from "../core/transactions.ts";
import { statusIn } from "../sessions/participants.ts";
import { hostIdsOf, isMoved, type Session } from "../sessions/session-facts.ts";
import { publishUpdate } from "../sessions/session-updates.ts";
import { lengthOf, liesWithin, sitsAt, type Table } from "./table-facts.ts";
import { namedTablesIn } from "./table-reads.ts";
import { leave, nightIn, unseat } from "./table-writes.ts";

/** Takes a player and their guests from every table. A host of the night keeps the tables that they do not sit at. */
async function leaveAll(
  tx: Transaction,
  services: Services,
  session: Session,
  playerId: number,
  isForGood: boolean,
): Promise<void> {
  const staysHost = !isForGood && hostIdsOf(session).includes(playerId);
  for (const table of (await nightIn(tx, session)).tables) {
    const seatIds = table.seats.filter((each) => each.playerId === playerId).map(({ id }) => id);
    const hostId = staysHost && !sitsAt(table, { playerId, guestId: null }) ? null : playerId;
    await leave(tx, services, session, table, { seatIds, hostId, isForGood });
  }
}

/** Someone who has no seat, and no longer hosts the night, has left it. */
async function releaseIfGone(
  tx: Transaction,
  services: Services,
  session: Session,
  playerId: number | null,
): Promise<void> {
  if (session.tableCount === 0 || playerId === null || hostIdsOf(session).includes(playerId)) return;
  if ((await statusIn(tx, session.id, playerId)) !== "SEATED") await leaveAll(tx, services, session, playerId, true);
}

function publishTable(tx: Transaction, { session, table }: { session: Session; table: Table }): void {
  publishUpdate(tx, session, { gameIds: uniq([session.gameId, table.gameId ?? session.gameId]) });
}

export const tableListeners: Listeners = {
  "table.opened": publishTable,
  "table.changed": publishTable,
  "table.deleted": publishTable,

  async "seat.ending"(tx, { session, playerId, guestId }, services) {
    if (guestId === null) return leaveAll(tx, services, session, playerId, false);
    for (const table of (await nightIn(tx, session)).tables)
      await unseat(tx, services, session, table, { playerId, guestId });
  },
  "session.playerRemoved": (tx, { session, playerId }, services) => releaseIfGone(tx, services, session, playerId),
  "session.cohostChanged": (tx, { session, playerId }, services) => releaseIfGone(tx, services, session, playerId),
  "session.transferred": (tx, { session, formerOwnerId }, services) =>
    releaseIfGone(tx, services, session, formerOwnerId),

  async "session.changed"(tx, { before, after: session }, services) {
    if (!isMoved(before, session) && lengthOf(before) === lengthOf(session)) return;
    for (const table of await namedTablesIn(tx, session)) {
      if (!liesWithin(table, session))
        throw badInput(
          "durationMinutes",
          `must leave room for the table “${table.name}”. Change that first`,
          "STRANDS_TABLE",
        );
      await recordEvent(tx, services, "table.changed", { session, table });
    }
  },

  "game.merged": (tx, { kept, dropped }) =>
    tx.table.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } }),
};

/** The seats have gone with those in the sessions. This passes on the tables that a host ran without one. */
export const withdrawFromTables: WithdrawalStep = async (tx, { player, limit }, services) => {
  const found = await tx.table.findMany({
    where: { hostId: player.id, session: { endsAt: { gt: services.clock() } } },
    orderBy: { sessionId: "asc" },
    take: limit,
  });
  for (const id of uniq(found.map(({ sessionId }) => sessionId))) {
    const session = await lockRow(tx, "sessions", id, "NO KEY UPDATE");
    if (session) await leaveAll(tx, services, session, player.id, true);
  }
  return found.length;
};
