import { isNotNil, uniq } from "es-toolkit";
import type { Listeners } from "../core/feature.ts";
import { queueLeagues } from "./league-tables.ts";

export const leagueListeners: Listeners = {
  "league.created": (tx, { league: { id } }, services) => queueLeagues(tx, services, { id }),
  "league.changed": (tx, { league: { id } }, services) => queueLeagues(tx, services, { id }),

  "plays.recounted"(tx, { plays }, services) {
    const gameId = { in: uniq(plays.map((play) => play.gameId)) };
    const times = plays.map(({ playedAt }) => playedAt?.getTime());
    const within = times.every(isNotNil) && {
      startsAt: { lte: new Date(Math.max(...times)) },
      endsAt: { gt: new Date(Math.min(...times)) },
    };
    return queueLeagues(tx, services, { ...within, OR: [{ games: { none: {} } }, { games: { some: { gameId } } }] });
  },

  // Its plays are then no longer of the series.
  "session.deleted": (tx, { session: { seriesId } }, services) =>
    seriesId !== null && queueLeagues(tx, services, { seriesId }),

  "player.changed": (tx, { before, after }, services) =>
    before.isSuspended !== after.isSuspended && queueLeagues(tx, services, {}),

  async "game.merged"(tx, { kept, dropped }, services) {
    const rows = await tx.leagueGame.findMany({ where: { gameId: dropped.id } });
    await tx.leagueGame.createMany({ data: rows.map((row) => ({ ...row, gameId: kept.id })), skipDuplicates: true });
    await tx.leagueGame.deleteMany({ where: { gameId: dropped.id } });
    await queueLeagues(tx, services, { id: { in: rows.map(({ leagueId }) => leagueId) } });
  },
};
