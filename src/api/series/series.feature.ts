import { snapshotOfSeries, visibleSeries } from "../../domain/series/series-reads.ts";
import { seriesEvents } from "../../domain/series/series.events.ts";
import { handOverSeries, seriesListeners } from "../../domain/series/series.listeners.ts";
import { selectHostedSeries, selectMemberships, seriesLogRules } from "../../domain/series/series.sql.ts";
import type { Feature } from "../../server/feature.ts";
import { RegularAnswerResolver, SeriesFieldsResolver, SessionSeriesResolver } from "./series-fields.resolver.ts";
import { SeriesResolver } from "./series.resolver.ts";

export const seriesFeature: Feature = {
  resolvers: [RegularAnswerResolver, SeriesFieldsResolver, SeriesResolver, SessionSeriesResolver],
  tables: {
    series: {
      personal: {
        ownerId: {
          onDelete: "AT_LAST",
          myData: "hostedSeries",
          omit: ["inviteCode", "visibility"],
          select: selectHostedSeries,
        },
      },
      limitedBy: "Each has a session, and goes with its last.",
    },
    series_members: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "seriesMemberships", select: selectMemberships } },
      limitedBy: "A player has one row in a series.",
    },
  },
  nodes: { Series: { find: visibleSeries, log: seriesLogRules, snapshot: snapshotOfSeries } },
  events: seriesEvents,
  listeners: seriesListeners,
  withdrawalSteps: [handOverSeries],
};
