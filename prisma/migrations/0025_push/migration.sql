ALTER TABLE "community" ADD COLUMN "pushSecret" UUID NOT NULL DEFAULT gen_random_uuid();

CREATE TABLE "push_subscriptions" (
    "id" SERIAL NOT NULL,
    "playerId" INTEGER NOT NULL,
    "tokenId" INTEGER NOT NULL,
    "endpoint" TEXT NOT NULL,
    "p256dh" TEXT NOT NULL,
    "auth" TEXT NOT NULL,
    "site" TEXT NOT NULL,
    "confirmedAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "push_subscriptions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "push_choices" (
    "playerId" INTEGER NOT NULL,
    "mutedKinds" TEXT[],
    CONSTRAINT "push_choices_pkey" PRIMARY KEY ("playerId")
);

CREATE UNIQUE INDEX "push_subscriptions_endpoint_key" ON "push_subscriptions"("endpoint");
CREATE INDEX "push_subscriptions_playerId_idx" ON "push_subscriptions"("playerId");
CREATE INDEX "push_subscriptions_tokenId_idx" ON "push_subscriptions"("tokenId");

ALTER TABLE "push_subscriptions" ADD CONSTRAINT "push_subscriptions_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "push_subscriptions" ADD CONSTRAINT "push_subscriptions_tokenId_fkey" FOREIGN KEY ("tokenId") REFERENCES "tokens"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "push_choices" ADD CONSTRAINT "push_choices_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
