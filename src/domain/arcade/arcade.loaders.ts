import { groupBy, isNotNil } from "es-toolkit";
import type { Match } from "../../db/generated/client.ts";
import { alignRows } from "../core/batching.ts";
import { createIdLoader, createLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import type { Player } from "../core/player.ts";
import type { RowAndViewer } from "../core/viewer-rule.sql.ts";
import { matchList, selectVisibleMatches } from "./matches.sql.ts";
import { scenarioList, type Scenario } from "./scenarios.sql.ts";

export const pageOfMatches = createPageLoader(matchList);

export const pageOfScenarios = createPageLoader(scenarioList);

function identify({ id, viewer }: RowAndViewer): string {
  return `${id} ${viewer}`;
}

export const visibleMatchByIdAndViewer = createLoader<RowAndViewer, Match | null>(
  async ({ db }, keys) => alignRows(keys.map(identify), await db.query(selectVisibleMatches(keys)), identify),
  { identify },
);

/** The players come in the order of their seats. */
export const playersByMatchId = createLoader<number, (Player & { isWinner: boolean })[]>(async ({ db }, matchIds) => {
  const rows = await db.client.matchPlayer.findMany({
    where: { matchId: { in: matchIds } },
    include: { player: true },
    orderBy: { seat: "asc" },
  });
  const byMatch = groupBy(rows, ({ matchId }) => matchId);
  // Prisma reads the players in a second statement, and an account may have been deleted in between.
  return matchIds.map((id) =>
    (byMatch[id] ?? [])
      .filter(({ player }) => isNotNil(player))
      .map(({ player, isWinner }) => ({ ...player, isWinner })),
  );
});

export const scenarioById = createIdLoader<Scenario>((db, ids) =>
  db.client.scenario.findMany({ where: { id: { in: ids } }, omit: { source: true } }),
);

export const scenarioSourceById = createIdLoader((db, ids) =>
  db.client.scenario.findMany({ where: { id: { in: ids } }, select: { id: true, source: true } }),
);
