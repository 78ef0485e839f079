ALTER TABLE "matches" ADD COLUMN "leaseUntil" TIMESTAMPTZ(3);

CREATE INDEX "matches_leased_idx" ON "matches" ("sessionId") WHERE "status" = 'RUNNING' AND "leaseUntil" IS NOT NULL;
