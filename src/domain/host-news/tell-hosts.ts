import { uniq } from "es-toolkit";
import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Services } from "../core/services.ts";
import { gameNameIn } from "../games/game-reads.ts";
import { notify } from "../notifications/notify.ts";
import { mentionOf, type SessionMention } from "../sessions/news/session-mention.ts";
import { hostIdsOf, seatsLeft } from "../sessions/session-facts.ts";
import { DROPPED_OUT, SESSION_FILLED } from "./host-news-kinds.ts";

/** Someone gave up a seat or, where `leaverId` is null, took the last one. */
export type SeatNews = { actorId: number; leaverId: number | null };

export interface DateNews {
  session: Session;
  news: SeatNews[];
}

async function mentionOfAll(tx: Transaction, first: Session, count: number): Promise<SessionMention> {
  return { ...mentionOf(first, await gameNameIn(tx, first)), laterDates: count - 1 };
}

/** A date with drop-outs needs no word that it is full, since their message says so. */
async function tellHost(tx: Transaction, services: Services, hostId: number, dates: DateNews[]): Promise<void> {
  const hosted = dates
    .filter(({ session }) => hostIdsOf(session).includes(hostId))
    .map(({ session, news }) => {
      const ofOthers = news.filter(({ actorId, leaverId }) => actorId !== hostId && leaverId !== hostId);
      return { session, hasNews: ofOthers.length > 0, leaverIds: ofOthers.flatMap(({ leaverId }) => leaverId ?? []) };
    });
  const left = hosted.filter(({ leaverIds }) => leaverIds.length > 0);
  const filled = hosted.filter((date) => date.hasNews && !left.includes(date) && seatsLeft(date.session) === 0);
  if (left[0]) {
    const { session } = left[0];
    const [firstId, ...otherIds] = uniq(left.flatMap(({ leaverIds }) => leaverIds));
    const first = await tx.player.findUnique({ where: { id: firstId } });
    await notify(tx, services, [hostId], {
      kind: DROPPED_OUT,
      values: {
        session: await mentionOfAll(tx, session, left.length),
        name: first?.name ?? null,
        others: otherIds.length,
        seatsLeft: left.length === 1 ? seatsLeft(session) : null,
      },
      subject: { type: "Session", id: session.id },
      namedId: first?.id,
      reachesBlockers: true,
    });
  }
  if (filled[0]) {
    await notify(tx, services, [hostId], {
      kind: SESSION_FILLED,
      values: { session: await mentionOfAll(tx, filled[0].session, filled.length) },
      subject: { type: "Session", id: filled[0].session.id },
    });
  }
}

/** Takes the dates in order of start. Whoever has taken a seat again since has not dropped out. */
export async function tellHosts(tx: Transaction, services: Services, dates: DateNews[]): Promise<void> {
  const back = await tx.participant.findMany({
    where: {
      sessionId: { in: dates.map(({ session }) => session.id) },
      playerId: { in: uniq(dates.flatMap(({ news }) => news.flatMap(({ leaverId }) => leaverId ?? []))) },
      status: "SEATED",
    },
  });
  const standing = dates.map(({ session, news }) => ({
    session,
    news: news.filter(
      ({ leaverId }) => !back.some((seat) => seat.sessionId === session.id && seat.playerId === leaverId),
    ),
  }));
  for (const hostId of uniq(dates.flatMap(({ session }) => hostIdsOf(session))))
    await tellHost(tx, services, hostId, standing);
}
