import type { Series } from "../../db/generated/client.ts";
import { alignRows } from "../core/batching.ts";
import { createChildLoader, createIdLoader, createLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { createViewerRule } from "../core/viewer-rule.ts";
import { canSeeSeries, regularList, selectRegularStatuses } from "./series.sql.ts";

/** These two do not check visibility. */
export const seriesById = createIdLoader((db, ids) => db.client.series.findMany({ where: { id: { in: ids } } }));

export const seriesByPublicId = createLoader<string, Series | null>(async ({ db }, ids) =>
  alignRows(ids, await db.client.series.findMany({ where: { publicId: { in: ids } } }), ({ publicId }) => publicId),
);

export const membershipsByPlayerId = createChildLoader(
  (db, ids) => db.client.seriesMember.findMany({ where: { playerId: { in: ids } } }),
  ({ playerId }) => playerId,
);

export const pageOfRegulars = createPageLoader(regularList);

export const seriesVisibility = createViewerRule("series", canSeeSeries);

export const regularStatusesBySessionId = createChildLoader(
  (db, ids) => db.query(selectRegularStatuses(ids)),
  ({ sessionId }) => sessionId,
);
