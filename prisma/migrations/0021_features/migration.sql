-- A notification is a kind, its values and one subject. The stored ones keep their text.
ALTER TABLE "notifications"
    ALTER COLUMN "kind" TYPE TEXT,
    ALTER COLUMN "text" DROP NOT NULL,
    ADD COLUMN "values" JSONB NOT NULL DEFAULT '{}',
    ADD COLUMN "subjectType" TEXT,
    ADD COLUMN "subjectId" INTEGER;

UPDATE "notifications" SET
    "subjectId" = coalesce("playId", "pollId", "sessionId", "questId"),
    "subjectType" = CASE WHEN "playId" IS NOT NULL THEN 'Play' WHEN "pollId" IS NOT NULL THEN 'Poll'
        WHEN "sessionId" IS NOT NULL THEN 'Session' WHEN "questId" IS NOT NULL THEN 'Quest' END;

ALTER TABLE "notifications" DROP COLUMN "playId", DROP COLUMN "pollId", DROP COLUMN "sessionId", DROP COLUMN "questId";
CREATE INDEX "notifications_subjectId_idx" ON "notifications"("subjectId");

ALTER TABLE "mailboxes" ALTER COLUMN "kinds" TYPE TEXT[] USING "kinds"::text[];
DROP TYPE "notification_kind";

-- An open night has no game.
ALTER TABLE "sessions" ALTER COLUMN "gameId" DROP NOT NULL;
UPDATE "sessions" SET "gameId" = NULL WHERE "gameId" = 2000000000;
DELETE FROM "games" WHERE "id" = 2000000000;

CREATE TABLE "plugin_migrations" (
    "id" SERIAL NOT NULL,
    "plugin" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "script" TEXT NOT NULL,

    CONSTRAINT "plugin_migrations_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "plugin_migrations_plugin_name_key" ON "plugin_migrations"("plugin", "name");
