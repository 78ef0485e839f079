import { difference, differenceBy, groupBy, uniq, uniqBy } from "es-toolkit";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/services.ts";
import { gameNameIn } from "../games/game-reads.ts";
import { queueNewsForOthers } from "../sessions/news/queue-news.ts";
import { statusesIn } from "../sessions/participants.ts";
import { hasGame, hostIdsOf, isOver, TAKING_PART } from "../sessions/session-facts.ts";
import type { Table } from "../tables/table-facts.ts";
import { namedTablesIn } from "../tables/table-reads.ts";

/** Each player hears of a session once, and not at all if they are in it already. */
const notifyOfWantedGame = gatherUntilCommit<{ session: Session; actor: Player }>(async (tx, services, all) => {
  const offers = all.filter(
    ({ session }) => session.visibility === "PUBLIC" && hasGame(session) && !isOver(session, services.clock()),
  );
  if (offers.length === 0) return;
  const gameId = { in: uniq(offers.flatMap(({ session }) => session.gameId ?? [])) };
  const wishes = await tx.shelfItem.findMany({ where: { gameId, wants: true, player: { isSuspended: false } } });
  if (wishes.length === 0) return;
  const ids = { in: offers.map(({ session }) => session.id) };
  const told = await tx.notification.findMany({
    where: { subjectId: ids, kind: "WANTED_GAME" },
    select: { subjectId: true, playerId: true },
  });
  const participants = await tx.participant.findMany({
    where: { sessionId: ids },
    select: { sessionId: true, playerId: true },
  });
  const knowing = groupBy([...told, ...participants], (row) =>
    String("sessionId" in row ? row.sessionId : row.subjectId),
  );
  for (const { session, actor } of offers) {
    const wantingIds = wishes.filter((wish) => wish.gameId === session.gameId).map(({ playerId }) => playerId);
    const knowingIds = (knowing[session.id] ?? []).map(({ playerId }) => playerId);
    const playerIds = difference(wantingIds, [...hostIdsOf(session), ...knowingIds]);
    queueNewsForOthers(tx, services, playerIds, actor, { topic: "wanted", session });
  }
});

/** Those who are in the night hear of a table too, once for each game. Of a private night, only they do. */
async function notifyOfTable(
  tx: Transaction,
  services: Services,
  { session, table, actor }: { session: Session; table: Table; actor: Player },
): Promise<void> {
  const detail = await gameNameIn(tx, table);
  if (table.gameId === null || detail === null || isOver(session, services.clock())) return;
  const wishes = await tx.shelfItem.findMany({
    where: { gameId: table.gameId, wants: true, player: { isSuspended: false } },
  });
  if (wishes.length === 0) return;
  const told = await tx.notification.findMany({
    where: { subjectId: session.id, kind: "WANTED_GAME", values: { path: ["topics", "0", "detail"], equals: detail } },
    select: { playerId: true },
  });
  const statuses = await statusesIn(tx, session.id);
  const playerIds = differenceBy(wishes, told, ({ playerId }) => playerId)
    .map(({ playerId }) => playerId)
    .filter((id) => {
      const status = statuses.get(id);
      return status ? TAKING_PART.includes(status) : session.visibility === "PUBLIC";
    });
  queueNewsForOthers(tx, services, playerIds, actor, { topic: "wanted", session, detail });
}

/** Several tables of one game are one piece of news. */
const notifyOfTables = gatherUntilCommit<Parameters<typeof notifyOfTable>[2]>(async (tx, services, events) => {
  for (const event of uniqBy(events, ({ table }) => `${table.sessionId} ${table.gameId}`))
    await notifyOfTable(tx, services, event);
});

export const wantedGameNotifications: Listeners = {
  "session.created": (tx, event, services) => notifyOfWantedGame(tx, services, event),
  "table.opened": (tx, event, services) => notifyOfTables(tx, services, event),
  "table.changed": (tx, event, services) =>
    event.before && event.before.gameId !== event.table.gameId && notifyOfTables(tx, services, event),
  async "session.changed"(tx, { before, after: session, actor }, services) {
    if (before.visibility === "PRIVATE" && session.visibility === "PUBLIC")
      for (const table of await namedTablesIn(tx, session)) notifyOfTables(tx, services, { session, table, actor });
    if (before.gameId !== session.gameId || before.visibility !== session.visibility)
      notifyOfWantedGame(tx, services, { session, actor });
  },
};
