ALTER TABLE "discord_posts"
    ADD COLUMN "unconfirmedAt" TIMESTAMPTZ(3),
    ADD COLUMN "retryAt" TIMESTAMPTZ(3),
    ADD COLUMN "isWithdrawn" BOOLEAN NOT NULL DEFAULT false;

CREATE INDEX "discord_posts_retryAt_idx" ON "discord_posts"("retryAt");
CREATE INDEX "discord_posts_sessionId_idx" ON "discord_posts"("sessionId");

-- The time of an unanswered attempt was not kept. Most were made as their session was created.
UPDATE "discord_posts"
SET "unconfirmedAt" = COALESCE((SELECT "createdAt" FROM "sessions" WHERE "id" = "sessionId"), now() - interval '1 day')
WHERE "messageId" IS NULL AND "contentHash" IS NOT NULL;

-- An edit whose reply was lost may have left a message that differs from its hash.
UPDATE "discord_posts" SET "contentHash" = NULL WHERE "isOpen";
