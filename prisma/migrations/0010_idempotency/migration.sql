CREATE TABLE "idempotency_records" (
    "playerId" INTEGER NOT NULL,
    "keyHash" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "idempotency_records_pkey" PRIMARY KEY ("playerId", "keyHash", "part")
);
CREATE INDEX "idempotency_records_expiresAt_idx" ON "idempotency_records"("expiresAt");
ALTER TABLE "idempotency_records" ADD CONSTRAINT "idempotency_records_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
