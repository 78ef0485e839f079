import { z } from "zod";
import { conflict, notFound } from "../../common/errors.ts";
import { identityKey } from "../../common/fold.ts";
import { parseId } from "../../common/id.ts";
import { line, parseInput } from "../../common/input.ts";
import { onViolation } from "../../db/failures.ts";
import type { Region } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { LockMode } from "../core/locks.sql.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import { inAdminTransaction, lockRow } from "../core/transactions.ts";
import { lockCommunity } from "../players/community.ts";

/** Regions are listed without pages, so their number is limited. */
export const MAX_REGIONS = 100;

const regionName = z.strictObject({ name: line(60).transform((name) => name || "Nowhere") });

const refuseConflict = onViolation({
  regions_nameKey_key: () => conflict("DUPLICATE", "A region with that name exists already.", "name"),
  players_regionId_fkey: () => conflict("IN_USE", "Players are at home in this region, so it cannot be deleted."),
  quests_regionId_fkey: () => conflict("IN_USE", "This region has quests, so it cannot be deleted."),
});

function nameColumns(given: string): Pick<Region, "name" | "nameKey"> {
  const { name } = parseInput(regionName, { name: given });
  return { name, nameKey: identityKey(name) };
}

export async function lockRegion(tx: Transaction, id: string, mode: LockMode): Promise<Region> {
  const region = await lockRow(tx, "regions", parseId("Region", id), mode);
  if (!region) throw notFound("region");
  return region;
}

export function createRegion(scope: Scope, name: string): Promise<Region> {
  return inAdminTransaction(scope, async (tx) => {
    await lockCommunity(tx);
    if ((await tx.region.count()) >= MAX_REGIONS)
      throw conflict("LIMIT_REACHED", `There are ${MAX_REGIONS} regions. Delete one first.`);
    const region = await tx.region.create({ data: nameColumns(name) }).catch(refuseConflict);
    await recordEvent(tx, scope, "region.created", { region });
    return region;
  });
}

export function renameRegion(scope: Scope, id: string, name: string): Promise<Region> {
  return inAdminTransaction(scope, async (tx) => {
    const where = { id: (await lockRegion(tx, id, "UPDATE")).id };
    const region = await tx.region.update({ where, data: nameColumns(name) }).catch(refuseConflict);
    await recordEvent(tx, scope, "region.renamed", { region });
    return region;
  });
}

export function deleteRegion(scope: Scope, id: string): Promise<number> {
  return inAdminTransaction(scope, async (tx) => {
    const region = await lockRegion(tx, id, "UPDATE");
    await recordEvent(tx, scope, "region.deleted", { region });
    await tx.region.delete({ where: { id: region.id } }).catch(refuseConflict);
    return region.id;
  });
}
