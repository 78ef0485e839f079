import { formatInstant } from "../../common/calendar.ts";
import type { Play } from "../../db/generated/client.ts";
import { queryIn, type Transaction } from "../../db/transaction.ts";
import { STRANGER_ID } from "../core/change-log.sql.ts";
import { type RemovableContent, ROWS_PER_UNIT, type Snapshot } from "../core/feature.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { gameNameOf } from "../games/game-reads.ts";
import { lockPlays } from "./play-batches.sql.ts";
import { detailsSeenBy, resultsSeenBy } from "./play-details.ts";
import { nameInResult } from "./play-reads.ts";
import { resultsByPlayId } from "./plays.loaders.ts";
import { queueReplays } from "./rating-replays.ts";

/** Admins get no more of an imported play than other members do, so its hidden details are left out. */
export async function snapshotOfPlay(scope: Scope, play: Play): Promise<Snapshot> {
  const stranger = { id: STRANGER_ID };
  const { note, location } = detailsSeenBy(stranger, play);
  const results = resultsSeenBy(stranger, play, await resultsByPlayId(scope, play.id)).map(async (result) => {
    const parts = [await nameInResult(scope, result), result.team, result.score?.toString(), result.isWinner && "won"];
    return parts.filter(Boolean).join(", ");
  });
  const when = formatInstant(play.playedAt, scope.settings.timeZone ?? "UTC", scope.clock());
  return {
    lines: [await gameNameOf(scope, play), when, location, note, ...(await Promise.all(results))],
    authorId: play.loggedById,
  };
}

export async function deletePlays(tx: Transaction, services: Services, ids: number[]): Promise<void> {
  const where = { id: { in: ids } };
  await queryIn(tx, lockPlays(ids));
  const plays = await tx.play.findMany({ where });
  for (const play of plays) await recordEvent(tx, services, "play.deleted", { play });
  await queueReplays(
    tx,
    services,
    plays.filter(({ isConfirmed }) => isConfirmed),
  );
  await tx.play.deleteMany({ where });
}

export const LOGGED_PLAYS: RemovableContent = {
  what: "plays",
  count: (tx, loggedById) => tx.play.count({ where: { loggedById } }),
  async remove(tx, { player, limit }, services) {
    const found = await tx.play.findMany({
      where: { loggedById: player.id },
      select: { id: true },
      take: limit * ROWS_PER_UNIT,
    });
    if (found.length === 0) return 0;
    await deletePlays(
      tx,
      services,
      found.map(({ id }) => id),
    );
    return found.length / ROWS_PER_UNIT;
  },
};
