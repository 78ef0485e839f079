import { API_BUDGETS } from "../domain/core/rate-limits.ts";
import { storedReplies } from "../domain/idempotency/key-records.ts";
import type { Feature } from "./feature.ts";

/** Holds what the server keeps about requests themselves. */
export const requestsFeature: Feature = {
  tables: {
    idempotency_records: {
      personal: {
        playerId: { onDelete: "AT_LAST", myData: "idempotencyRecords", omit: ["keyHash", "fingerprint", "outcome"] },
      },
      expiry: { column: "expiresAt" },
      limitedBy: "Requests and stored replies have budgets.",
    },
    rate_limits: { limitedBy: "They expire." },
  },
  listeners: storedReplies,
  budgets: Object.values(API_BUDGETS),
  // The rate limiter keeps real time, even where the app's clock is a test's.
  cleanUp: (tx) => tx.rateLimit.deleteMany({ where: { expire: { lt: Date.now() } } }),
};
