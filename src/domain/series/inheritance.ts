import { difference, intersection, isNotNil } from "es-toolkit";
import type { Series, Session } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { withoutBlockers } from "../blocks/block-rules.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Services } from "../core/services.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { handOverSession, withOwner } from "../sessions/hosts.ts";
import { hasEnded, isOwner } from "../sessions/session-facts.ts";
import { memberIdsIn, setSeriesStatus } from "./regulars.ts";
import { closeDatesOfOtherOwners } from "./series.sql.ts";

/** The new owner gets a seat in new dates only as a regular. */
export async function changeSeriesOwner(
  tx: Transaction,
  services: Services,
  series: Series,
  ownerId: number,
): Promise<void> {
  if (ownerId === series.ownerId) return;
  await tx.series.update({ where: { id: series.id }, data: { ...withOwner(series, ownerId), ownerTakesSeat: false } });
  await tx.seriesMember.deleteMany({ where: { seriesId: series.id, playerId: ownerId, status: "REMOVED" } });
  await recordEvent(tx, services, "series.changed", { seriesId: series.id });
}

/** Call this after a change of owners. A series opens only its own owner's dates, since its hosts hand its code out. */
export async function closeDatesOfOthers(tx: Transaction, { seriesId }: Pick<Session, "seriesId">): Promise<void> {
  if (seriesId !== null) await queryIn(tx, closeDatesOfOtherOwners(seriesId));
}

/** Returns the first of these who may inherit from the owner. */
async function firstHeir(
  tx: Transaction,
  owner: Player,
  series: Series,
  candidates: (number | null)[],
): Promise<number | undefined> {
  const excluded = [owner.id, ...(await memberIdsIn(tx, series, "REMOVED"))];
  const willingIds = await withoutBlockers(tx, difference(candidates.filter(isNotNil), excluded));
  return (await lockActivePlayers(tx, willingIds))[0];
}

/** Co-hosts come first, then the regulars if the series itself passes on, then the players of the earliest date. */
async function rankCandidates(
  tx: Transaction,
  series: Series,
  dates: Session[],
  insiderIds: number[],
): Promise<(number | null)[]> {
  const participants = await tx.participant.findMany({
    where: { sessionId: { in: dates.map(({ id }) => id) }, status: { in: ["SEATED", "WAITING"] } },
    orderBy: [{ session: { startsAt: "asc" } }, { status: "asc" }, { position: "asc" }],
    distinct: "playerId",
  });
  return [
    ...intersection(series.cohostIds, insiderIds),
    ...dates.flatMap(({ cohostIds }) => cohostIds),
    ...insiderIds,
    ...participants.map(({ playerId }) => playerId),
    series.ownerId,
  ];
}

/** Hands those of the dates that this player owns, and that have not ended, to one heir as far as they can see them. */
export async function handOverDates(
  tx: Transaction,
  services: Services,
  owner: Player,
  series: Series | null,
  dates: Session[],
  { withSeries }: { withSeries: boolean },
): Promise<void> {
  const owned = dates.filter((date) => isOwner(owner, date) && !hasEnded(date, services.clock()));
  let heirId: number | undefined;
  if (series) {
    const passesSeries = withSeries && isOwner(owner, series);
    const insiderIds = passesSeries ? [...series.cohostIds, ...(await memberIdsIn(tx, series, "REGULAR"))] : [];
    const candidates = await rankCandidates(tx, series, owned, insiderIds);
    // A private series' pattern and code go to no one who was invited only to single dates.
    const eligible = series.visibility === "PRIVATE" ? intersection(candidates, insiderIds) : candidates;
    const seriesHeirId = passesSeries ? await firstHeir(tx, owner, series, eligible) : undefined;
    heirId = seriesHeirId ?? (await firstHeir(tx, owner, series, candidates));
    if (withSeries) await setSeriesStatus(tx, series, owner.id, null);
    if (seriesHeirId !== undefined) await changeSeriesOwner(tx, services, series, seriesHeirId);
  }
  for (const date of owned) await handOverSession(tx, services, { isSeriesAction: owned.length > 1 }, date, heirId);
}
