import { Refusal } from "../../common/errors.ts";
import { isOutage } from "../../db/failures.ts";
import { sql } from "../../db/sql.ts";
import { gathered } from "./batched.ts";
import type { Services } from "./scope.ts";

/** What the user may be told about an error, or null if it is a bug. */
export function asRefusal(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  return isOutage(error) ? new Refusal("UNAVAILABLE", "The database is away or busy. Try again shortly.") : null;
}

/** Probes that arrive together share one statement. A read-only database refuses it, since it asks for a lock. */
const probe = gathered<null, boolean>(async ({ db }) => {
  await db.query(sql`SELECT FROM community WHERE FALSE FOR KEY SHARE`);
  return [true];
});

export function isDatabaseReady(services: Services): Promise<boolean> {
  return probe(services, null).catch(() => false);
}
