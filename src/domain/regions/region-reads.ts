import { z } from "zod";
import { identityKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, parseInput } from "../../common/input.ts";
import type { Region } from "../../db/generated/client.ts";
import type { Scope } from "../core/scope.ts";
import { regionById } from "./regions.loaders.ts";

export type { Region };

const byName = z.strictObject({ name: line(250) });

export function findRegion(scope: Scope, id: string): Promise<Region | null> {
  return regionById(scope, parseId("Region", id));
}

export function findRegionByName({ db }: Scope, name: string): Promise<Region | null> {
  return db.client.region.findUnique({ where: { nameKey: identityKey(parseInput(byName, { name }).name) } });
}

export function listRegions({ db }: Scope): Promise<Region[]> {
  return db.client.region.findMany({ orderBy: { id: "asc" } });
}

/** Multiply before dividing, since a float such as 1.005 would round down. */
export function averageRank({ rankSum, playerCount }: Region): number {
  return playerCount === 0 ? 0 : Math.round((100 * rankSum) / playerCount) / 100;
}
