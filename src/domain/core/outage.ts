import { Refusal } from "../../common/errors.ts";
import { isOutage } from "../../db/failures.ts";
import type { Services } from "./scope.ts";

/** What the user may be told about an error, or null if it is a bug. */
export function asRefusal(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  return isOutage(error) ? new Refusal("UNAVAILABLE", "The database is away or busy. Try again shortly.") : null;
}

export function isDatabaseReady({ db }: Services): Promise<boolean> {
  return db.client.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
}
