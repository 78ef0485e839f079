import { groupBy, sortBy, uniq, without } from "es-toolkit";
import { getOrCreate } from "../../../common/get-or-create.ts";
import type { Session } from "../../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../../db/transaction.ts";
import { gatherUntilCommit } from "../../core/gather.ts";
import type { Player } from "../../core/player.ts";
import type { Services } from "../../core/services.ts";
import { selectGamesById } from "../../games/games.sql.ts";
import { notify } from "../../notifications/notify.ts";
import { deliveryHintsOf } from "./delivery-hints.ts";
import type { Topic } from "./news-kinds.ts";
import { kindOf, type News, noteNews } from "./news.ts";

interface Item extends News {
  playerIds: number[];
}

/** A block stops these, since they can reach someone who has no seat in the session. */
const NOT_ABOUT_OWN_PLACE: Topic[] = ["wanted", "regularJoined", "regularLeft"];

const gatherNews = gatherUntilCommit(sendNews);

/** The news is kept until the transaction's work is done, so that an action on a series is one notification a player. */
export function queueNews(tx: Transaction, services: Services, playerIds: number[], news: News): void {
  if (playerIds.length > 0) gatherNews(tx, services, { ...news, playerIds });
}

/** No one is told about what they did themselves. */
export function queueNewsForOthers(
  tx: Transaction,
  services: Services,
  playerIds: number[],
  { id }: Player,
  news: News,
): void {
  queueNews(tx, services, without(playerIds, id), { ...news, actorId: id });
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
  const gameIds = uniq(items.flatMap(({ session }) => session.gameId ?? []));
  const games = await queryIn(tx, selectGamesById({ ids: gameIds }));
  const gameNameOf = ({ gameId }: Session): string | null => games.find(({ id }) => id === gameId)?.name ?? null;

  for (const pieces of bundle(items)) {
    const piecesOf = new Map<number, Item[]>();
    for (const piece of pieces) for (const id of piece.playerIds) getOrCreate(piecesOf, id, () => []).push(piece);
    // Readers with the same news share a statement.
    const alike = groupBy([...piecesOf], ([, own]) => own.map((piece) => pieces.indexOf(piece)).join());
    for (const readers of Object.values(alike)) {
      const [[, own]] = readers as [[number, Item[]]];
      const { about, values } = noteNews(own, gameNameOf);
      await notify(
        tx,
        services,
        readers.map(([id]) => id),
        {
          kind: kindOf(about),
          values,
          subject: { type: "Session", id: about.session.id },
          namedId: own.find(({ named }) => named)?.named?.id,
          hints: deliveryHintsOf(own),
          reachesBlockers: own.some(({ topic }) => !NOT_ABOUT_OWN_PLACE.includes(topic)),
        },
      );
    }
  }
}
