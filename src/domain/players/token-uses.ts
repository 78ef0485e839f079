import { MINUTE } from "../../common/clock.ts";
import type { Token } from "../../db/generated/client.ts";
import type { Worker } from "../core/feature.ts";
import { perApp, type Services } from "../core/services.ts";
import { updateLastUses } from "./players.sql.ts";

/** Uses are saved up, so that a read does not turn into a write. */
const unstoredOf = perApp(() => new Map<number, Date>());

export function noteUse(services: Services, tokenId: number): void {
  unstoredOf(services).set(tokenId, services.clock());
}

export function lastUseOf(services: Services, { id, lastUsedAt }: Token): Date | null {
  return unstoredOf(services).get(id) ?? lastUsedAt;
}

export async function storeUses(services: Services): Promise<void> {
  const unstored = unstoredOf(services);
  const uses = Array.from(unstored, ([id, at]) => ({ id, at }));
  if (uses.length === 0) return;
  await services.db.query(updateLastUses(uses));
  for (const { id, at } of uses) if (unstored.get(id) === at) unstored.delete(id);
}

export const tokenUseWorker: Worker = { interval: MINUTE, run: storeUses };
