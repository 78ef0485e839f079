CREATE TYPE "visibility" AS ENUM ('PUBLIC', 'PRIVATE');

CREATE TYPE "notification_kind" AS ENUM ('SEATED', 'REMOVED', 'MADE_OWNER', 'SESSION_CHANGED', 'SESSION_DELETED', 'REMINDER', 'QUEST_UPDATED');
ALTER TABLE "sessions" ADD COLUMN     "inviteCode" TEXT,
ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "seriesId" TEXT,
ADD COLUMN     "visibility" "visibility" NOT NULL DEFAULT 'PUBLIC';

CREATE TABLE "notifications" (
    "id" SERIAL NOT NULL,
    "playerId" INTEGER NOT NULL,
    "kind" "notification_kind" NOT NULL,
    "text" TEXT NOT NULL,
    "sessionId" INTEGER,
    "questId" INTEGER,
    "isRead" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "notifications_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "calendars" (
    "playerId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "calendars_pkey" PRIMARY KEY ("playerId")
);

CREATE TABLE "jobs" (
    "id" BIGSERIAL NOT NULL,
    "queue" TEXT NOT NULL,
    "runAt" TIMESTAMPTZ(3) NOT NULL,
    "payload" JSONB NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "holdsQueue" BOOLEAN NOT NULL DEFAULT false,
    "sessionId" INTEGER,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "event_batches" (
    "id" BIGSERIAL NOT NULL,
    "origin" TEXT NOT NULL,
    "events" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),

    CONSTRAINT "event_batches_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "notifications_playerId_id_idx" ON "notifications"("playerId", "id");
CREATE INDEX "notifications_sessionId_idx" ON "notifications"("sessionId");
CREATE INDEX "notifications_questId_idx" ON "notifications"("questId");
CREATE INDEX "notifications_createdAt_idx" ON "notifications"("createdAt");
CREATE UNIQUE INDEX "calendars_hash_key" ON "calendars"("hash");
CREATE INDEX "jobs_queue_runAt_id_idx" ON "jobs"("queue", "runAt", "id");
CREATE INDEX "jobs_sessionId_idx" ON "jobs"("sessionId");
CREATE INDEX "event_batches_createdAt_idx" ON "event_batches"("createdAt");
CREATE UNIQUE INDEX "sessions_inviteCode_key" ON "sessions"("inviteCode");
CREATE INDEX "sessions_seriesId_idx" ON "sessions"("seriesId");
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_questId_fkey" FOREIGN KEY ("questId") REFERENCES "quests"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "calendars" ADD CONSTRAINT "calendars_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX "jobs_holding_idx" ON "jobs" ("queue", "runAt") WHERE "holdsQueue";

ALTER TABLE "sessions" ADD CONSTRAINT "sessions_invite_fits_visibility" CHECK (("visibility" = 'PRIVATE') = ("inviteCode" IS NOT NULL));

-- This job is never done: each run moves it on.
INSERT INTO "jobs" ("queue", "runAt", "payload") VALUES ('clean-up', 'epoch', '{}');
