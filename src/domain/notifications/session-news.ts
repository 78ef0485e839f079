import { groupBy, sortBy, uniq } from "es-toolkit";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Transaction } from "../../db/transaction.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import type { Services } from "../core/services.ts";
import { deliveryHintsOf } from "./delivery-hints.ts";
import { notify } from "./notify.ts";
import { type News, writeNews } from "./session-texts.ts";

interface Item extends News {
  playerIds: number[];
}

const gatherNews = gatherUntilCommit(sendNews);

/** The news is kept until the transaction's work is done, so that an action on a series is one notification a player. */
export function queueNews(tx: Transaction, services: Services, playerIds: number[], news: News): void {
  if (playerIds.length > 0) gatherNews(tx, services, { ...news, playerIds });
}

/** News about several dates of one series makes one bundle. Any other piece is a bundle by itself. */
function bundle(items: Item[]): Item[][] {
  return Object.values(groupBy(items, ({ session }) => session.seriesId ?? `session ${session.id}`)).flatMap((group) =>
    uniq(group.map(({ session }) => session.id)).length > 1
      ? [sortBy(group, [({ session }) => session.startsAt.getTime()])]
      : group.map((item) => [item]),
  );
}

async function sendNews(tx: Transaction, services: Services, items: Item[]): Promise<void> {
  const among = (ids: number[]): { id: { in: number[] } } => ({ id: { in: uniq(ids) } });
  const games = await tx.game.findMany({
    where: among(items.map(({ session }) => session.gameId)),
    select: { id: true, name: true },
  });
  const players = await tx.player.findMany({
    where: among(items.flatMap(({ playerIds }) => playerIds)),
    select: { id: true, timeZone: true },
  });
  const deletedIds = items.filter(({ topic }) => topic === "deleted").map(({ session }) => session.id);
  const nameOfGame = (id: number): string => games.find((game) => game.id === id)?.name ?? "";

  for (const pieces of bundle(items)) {
    const piecesOf = new Map<number, Item[]>();
    for (const piece of pieces) for (const id of piece.playerIds) getOrCreate(piecesOf, id, () => []).push(piece);
    const readers = players.flatMap(({ id, timeZone }) => {
      const own = piecesOf.get(id);
      return own ? [{ id, timeZone, own }] : [];
    });
    // Readers in one zone with the same news share a text and a statement.
    const alike = groupBy(
      readers,
      ({ timeZone, own }) => timeZone + own.map(({ topic, session }) => topic + session.id).join(),
    );
    for (const group of Object.values(alike)) {
      const { timeZone, own } = group[0] as (typeof readers)[number];
      const { kind, text, about } = writeNews(own, { timeZone, now: services.clock(), nameOfGame });
      const sessionId = deletedIds.includes(about.session.id) ? null : about.session.id;
      const actorId = own.find(({ named }) => named)?.named?.id ?? null;
      await notify(
        tx,
        services,
        group.map(({ id }) => id),
        { kind, text, sessionId, actorId },
        deliveryHintsOf(own),
      );
    }
  }
}
