import { Refusal } from "../../common/errors.ts";
import { isOutage } from "../../db/failures.ts";
import { batchAcrossRequests } from "./batching.ts";
import { lockNothing } from "./locks.sql.ts";
import type { Services } from "./services.ts";

/** Returns the refusal to show the user for an error, or null if the error is a bug. */
export function asRefusal(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  return isOutage(error)
    ? new Refusal("UNAVAILABLE", "DATABASE_UNAVAILABLE", "The database is away or busy. Try again shortly.")
    : null;
}

/** Probes that arrive together share one statement. */
const probe = batchAcrossRequests<null, boolean>(async ({ db }) => {
  await db.query(lockNothing());
  return [true];
});

export function isDatabaseReady(services: Services): Promise<boolean> {
  return probe(services, null).catch(() => false);
}
