import { difference, isNotNil } from "es-toolkit";
import type { Transaction } from "../../db/database.ts";
import type { Series, Session } from "../../db/generated/client.ts";
import type { Player } from "../core/player.ts";
import type { Services } from "../core/services.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { passOn, withOwner } from "../sessions/hosts.ts";
import { hasEnded, isOwner } from "../sessions/session-facts.ts";
import { memberIdsIn, setSeriesStatus } from "./regulars.ts";

/** The new owner gets a seat in new dates only as a regular. */
export async function changeSeriesOwner(tx: Transaction, series: Series, ownerId: number): Promise<void> {
  if (ownerId === series.ownerId) return;
  await tx.series.update({ where: { id: series.id }, data: { ...withOwner(series, ownerId), ownerTakesSeat: false } });
  await tx.seriesMember.deleteMany({ where: { seriesId: series.id, playerId: ownerId, status: "REMOVED" } });
}

/** Co-hosts come first, then the regulars if the series itself passes on, then the players of the earliest date. */
async function chooseHeir(
  tx: Transaction,
  owner: Player,
  series: Series,
  dates: Session[],
  passesSeries: boolean,
): Promise<number | undefined> {
  const participants = await tx.participant.findMany({
    where: { sessionId: { in: dates.map(({ id }) => id) }, status: { in: ["SEATED", "WAITING"] } },
    orderBy: [{ session: { startsAt: "asc" } }, { status: "asc" }, { position: "asc" }],
    distinct: "playerId",
  });
  const candidates = [
    ...(passesSeries ? series.cohostIds : []),
    ...dates.flatMap(({ cohostIds }) => cohostIds),
    ...(passesSeries ? await memberIdsIn(tx, series, "REGULAR") : []),
    ...participants.map(({ playerId }) => playerId),
    series.ownerId,
  ];
  const excluded = [owner.id, ...(await memberIdsIn(tx, series, "REMOVED"))];
  return (await lockActivePlayers(tx, difference(candidates.filter(isNotNil), excluded)))[0];
}

/** Hands those of the dates that this player owns, and that have not ended, to one heir. */
export async function passOnDates(
  tx: Transaction,
  services: Services,
  owner: Player,
  series: Series | null,
  dates: Session[],
  { withSeries }: { withSeries: boolean },
): Promise<void> {
  const owned = dates.filter((date) => isOwner(owner, date) && !hasEnded(date, services.clock()));
  const passesSeries = withSeries && series !== null && isOwner(owner, series);
  const heirId = series ? await chooseHeir(tx, owner, series, owned, passesSeries) : undefined;
  if (series && withSeries) await setSeriesStatus(tx, series, owner.id, null);
  if (passesSeries && heirId !== undefined) await changeSeriesOwner(tx, series, heirId);
  for (const date of owned)
    await passOn(tx, services, { actorId: owner.id, isSeriesAction: owned.length > 1 }, date, heirId);
}
