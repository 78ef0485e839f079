import { queryIn } from "../../db/run-sql.ts";
import type { Feature } from "../core/services.ts";
import { lockActivePlayers } from "../players/player-reads.ts";
import { withCohost } from "../sessions/hosts.ts";
import { statusesIn } from "../sessions/participants.ts";
import { takePlaces } from "../sessions/places.ts";
import { passOnDates } from "./inheritance.ts";
import { memberIdsIn } from "./regulars.ts";
import { lockDates } from "./series-access.ts";
import { selectAndLockSeriesWith } from "./series.sql.ts";

export const seriesUpkeep: Feature = {
  listeners: {
    // A regular who skips a date has a status in it, so one with none joined the series while it was cancelled.
    async "session.reinstated"(tx, { session, actorId }, services) {
      const series = await tx.series.findUnique({ where: { publicId: session.seriesId ?? "" } });
      if (!series || (session.visibility === "PRIVATE" && series.visibility === "PUBLIC")) return;
      const statuses = await statusesIn(tx, session.id);
      const newIds = (await memberIdsIn(tx, series, "REGULAR")).filter((id) => !statuses.has(id));
      const actor = await tx.player.findUniqueOrThrow({ where: { id: actorId } });
      await takePlaces(tx, services, session, await lockActivePlayers(tx, newIds), actor);
    },

    "player.suspended": (tx, { player }) =>
      tx.seriesMember.deleteMany({ where: { playerId: player.id, status: "REGULAR" } }),

    async "player.deleted"(tx, { player }, services) {
      for (const { id, ...hosts } of await queryIn(tx, selectAndLockSeriesWith(player.id))) {
        const series = await tx.series.update({ where: { id }, data: withCohost(hosts, player.id, false) });
        await passOnDates(tx, services, player, series, (await lockDates(tx, series)).dates, { withSeries: true });
      }
    },
  },
};
