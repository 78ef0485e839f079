import { without } from "es-toolkit";
import { queryIn } from "../../db/transaction.ts";
import { withoutBlocks } from "../blocks/block-rules.ts";
import type { Listeners, WithdrawalStep } from "../core/feature.ts";
import { recordEvent } from "../core/record-event.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { book } from "../sessions/bookings.ts";
import { withCohost } from "../sessions/hosts.ts";
import { queueNewsForOthers } from "../sessions/news/queue-news.ts";
import { statusesIn } from "../sessions/participants.ts";
import { isOpenToSeries } from "../sessions/session-access.ts";
import { hasEnded, hostIdsOf, isOwner } from "../sessions/session-facts.ts";
import { closeDatesOfOthers, handOverDates } from "./inheritance.ts";
import { memberIdsIn } from "./regulars.ts";
import { lockDates } from "./series-access.ts";
import { clearPatternsOf, selectAndLockSeriesHostedBy } from "./series.sql.ts";

/** Takes a player who is being deleted out of one series that they host, beginning with its earliest dates. */
export const handOverSeries: WithdrawalStep = async (tx, { player, isDeleting, limit }, services) => {
  const [locked] = isDeleting ? await queryIn(tx, selectAndLockSeriesHostedBy(player.id, services.clock())) : [];
  if (!locked) return 0;
  const series = await tx.series.update({ where: { id: locked.id }, data: withCohost(locked, player.id, false) });
  const { dates } = await lockDates(tx, series);
  const owned = dates.filter((date) => isOwner(player, date) && !hasEnded(date, services.clock()));
  await handOverDates(tx, services, player, series, owned.slice(0, limit), { withSeries: true });
  if (owned.length > limit) return limit;
  await tx.series.updateMany({ where: { id: series.id, ownerId: player.id }, data: { ownerId: null } });
  await closeDatesOfOthers(tx, { seriesId: series.publicId });
  return owned.length + 1;
};

export const seriesListeners: Listeners = {
  // A regular who skips a date has a status in it, so one with none joined the series while it was cancelled.
  async "session.reinstated"(tx, { session, actor }, services) {
    const series = session.seriesId && (await tx.series.findUnique({ where: { publicId: session.seriesId } }));
    if (!series || !isOpenToSeries(session)) return;
    const statuses = await statusesIn(tx, session.id);
    const newIds = (await memberIdsIn(tx, series, "REGULAR")).filter((id) => !statuses.has(id));

    await book(
      tx,
      services,
      session,
      await lockActivePlayers(tx, await withoutBlocks(tx, newIds, hostIdsOf(session))),
      actor,
    );
  },

  "series.regularChanged"(tx, { session, player, actor, isRegular }, services) {
    if (!session) return;
    const topic = isRegular ? "regularJoined" : "regularLeft";
    queueNewsForOthers(tx, services, without(hostIdsOf(session), player.id), actor, { topic, session, named: player });
  },
  async "player.suspended"(tx, { player }, services) {
    const where = { playerId: player.id, status: "REGULAR" } as const;
    for (const { seriesId } of await tx.seriesMember.findMany({ where }))
      await recordEvent(tx, services, "series.changed", { seriesId });
    await tx.seriesMember.deleteMany({ where });
  },

  // An extension would bring back the words that its dates have lost.
  "player.contentRemoved": (tx, { player }) => queryIn(tx, clearPatternsOf(player.id)),
  "game.merged": (tx, { kept, dropped }) =>
    tx.series.updateMany({ where: { gameId: dropped.id }, data: { gameId: kept.id } }),
};
