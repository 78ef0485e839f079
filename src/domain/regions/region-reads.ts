import { z } from "zod";
import { identityKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, parseInput } from "../../common/input.ts";
import type { Region } from "../../db/generated/client.ts";
import { sql } from "../../db/sql.ts";
import { batched, rowsById } from "../core/batched.ts";
import type { Scope } from "../core/scope.ts";
import { RANK_OF_SCORE } from "../scores/rank.ts";

export type { Region };

const byName = z.object({ name: line(250) });

export const regionById = rowsById<Region>("regions");

export function findRegion(scope: Scope, id: string): Promise<Region | null> {
  return regionById(scope, parseId(id));
}

export function findRegionByName({ db }: Scope, name: string): Promise<Region | null> {
  return db.client.region.findUnique({ where: { nameKey: identityKey(parseInput(byName, { name }).name) } });
}

export function listRegions({ db }: Scope): Promise<Region[]> {
  return db.client.region.findMany({ orderBy: { id: "asc" } });
}

export interface RegionStatistics {
  playerCount: number;
  averageRank: number;
}

/** Rounded in decimal by the database, since a float such as 1.005 would round down. */
export const statisticsOfRegion = batched<number, RegionStatistics>(
  ({ db }, ids) => db.query<RegionStatistics>(sql`
    SELECT statistics.* FROM unnest(${ids}::int[]) WITH ORDINALITY AS key(id, slot), LATERAL (
      SELECT count(*)::int AS "playerCount", coalesce(round(avg(${RANK_OF_SCORE}), 2), 0)::float AS "averageRank"
      FROM players WHERE "regionId" = key.id
    ) statistics ORDER BY key.slot`),
);
