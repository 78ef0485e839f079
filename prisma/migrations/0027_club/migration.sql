ALTER TABLE "community" ADD COLUMN "settings" JSONB NOT NULL DEFAULT '{}';
ALTER TABLE "sessions" ADD COLUMN "showsDetailsPublicly" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "players"
    ADD COLUMN "awaitsApproval" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "hidesComingSessions" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "players_applicants_idx" ON "players" ("usernameKey") INCLUDE ("id") WHERE "awaitsApproval";

-- Someone who awaits approval counts in no region.
CREATE OR REPLACE FUNCTION count_in_region() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    former integer := CASE WHEN NOT OLD."awaitsApproval" THEN OLD."regionId" END;
    present integer := CASE WHEN NOT NEW."awaitsApproval" THEN NEW."regionId" END;
BEGIN
    IF (former, rank_of(OLD."score")) IS DISTINCT FROM (present, rank_of(NEW."score")) THEN
        PERFORM FROM "regions" WHERE "id" IN (former, present) ORDER BY "id" FOR NO KEY UPDATE;
        UPDATE "regions" SET "playerCount" = "playerCount" - 1, "rankSum" = "rankSum" - rank_of(OLD."score") WHERE "id" = former;
        UPDATE "regions" SET "playerCount" = "playerCount" + 1, "rankSum" = "rankSum" + rank_of(NEW."score") WHERE "id" = present;
    END IF;
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER "players_count_in_region" AFTER INSERT OR UPDATE OF "regionId", "score", "awaitsApproval" OR DELETE ON "players"
    FOR EACH ROW EXECUTE FUNCTION count_in_region();

-- Whoever has stopped all mail stays without it.
UPDATE "mailboxes" SET "kinds" = "kinds" || '{ANNOUNCEMENT,APPLICATION,REPORT}' WHERE "kinds" <> '{}';

CREATE TABLE "member_notes" (
    "playerId" INTEGER NOT NULL,
    "introduction" TEXT,
    "adminNote" TEXT,
    "suspensionReason" TEXT,
    CONSTRAINT "member_notes_pkey" PRIMARY KEY ("playerId")
);

CREATE TABLE "blocks" (
    "playerId" INTEGER NOT NULL,
    "blockedId" INTEGER NOT NULL,
    CONSTRAINT "blocks_pkey" PRIMARY KEY ("playerId", "blockedId"),
    CONSTRAINT "blocks_are_of_others" CHECK ("playerId" <> "blockedId")
);

CREATE TABLE "announcements" (
    "id" SERIAL NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "authorId" INTEGER,
    "sessionId" INTEGER,
    "seriesId" INTEGER,
    "pinnedUntil" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "announcements_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "announcements_have_one_audience" CHECK (num_nonnulls("sessionId", "seriesId") <= 1)
);

CREATE TABLE "reports" (
    "id" SERIAL NOT NULL,
    "reporterId" INTEGER,
    "reportedId" INTEGER,
    "subjectType" TEXT NOT NULL,
    "subjectId" INTEGER NOT NULL,
    "snapshot" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "resolvedAt" TIMESTAMPTZ(3),
    "resolution" TEXT,
    CONSTRAINT "reports_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "service_states" (
    "name" TEXT NOT NULL,
    "lastSuccessAt" TIMESTAMPTZ(3),
    "lastFailureAt" TIMESTAMPTZ(3),
    "lastFailure" TEXT,
    "advice" TEXT,
    "isFailing" BOOLEAN NOT NULL,
    CONSTRAINT "service_states_pkey" PRIMARY KEY ("name")
);

ALTER TABLE "pictures"
    ADD COLUMN "isLogo" BOOLEAN,
    ADD COLUMN "reportId" INTEGER,
    DROP CONSTRAINT "pictures_have_one_owner",
    ADD CONSTRAINT "pictures_have_one_owner" CHECK (num_nonnulls("playerId", "gameId", "sessionId", "seriesId", "isLogo", "reportId") = 1);

-- A player holds one quest at a time, so a play has paid for the one that they held when it was played.
ALTER TABLE "quests" ADD COLUMN "winLoggedById" INTEGER;
UPDATE "quests" SET "winLoggedById" = "plays"."loggedById" FROM "plays"
    WHERE "proof" = 'RECORDED_WIN' AND "status" = 'FINISHED' AND "plays"."gameId" = "quests"."gameId"
        AND "takerId" = ANY("paidIds") AND "playedAt" BETWEEN "takenAt" AND "finishedAt";

ALTER TABLE "changes" ADD COLUMN "isByAdmin" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "changes_by_admins_idx" ON "changes" ("id") WHERE "isByAdmin";

CREATE INDEX "jobs_queue_priority_runAt_id_idx" ON "jobs"("queue", "priority" DESC, "runAt", "id");
CREATE INDEX "blocks_blockedId_idx" ON "blocks"("blockedId");
CREATE INDEX "announcements_authorId_idx" ON "announcements"("authorId");
CREATE INDEX "announcements_sessionId_idx" ON "announcements"("sessionId");
CREATE INDEX "announcements_seriesId_idx" ON "announcements"("seriesId");
CREATE INDEX "announcements_pinnedUntil_idx" ON "announcements"("pinnedUntil");
CREATE INDEX "reports_reporterId_idx" ON "reports"("reporterId");
CREATE INDEX "reports_reportedId_idx" ON "reports"("reportedId");
CREATE INDEX "quests_winLoggedById_idx" ON "quests"("winLoggedById");
CREATE UNIQUE INDEX "pictures_isLogo_key" ON "pictures"("isLogo");
CREATE UNIQUE INDEX "pictures_reportId_key" ON "pictures"("reportId");

ALTER TABLE "member_notes" ADD CONSTRAINT "member_notes_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_blockedId_fkey" FOREIGN KEY ("blockedId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "announcements" ADD CONSTRAINT "announcements_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "announcements" ADD CONSTRAINT "announcements_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "announcements" ADD CONSTRAINT "announcements_seriesId_fkey" FOREIGN KEY ("seriesId") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "reports" ADD CONSTRAINT "reports_reporterId_fkey" FOREIGN KEY ("reporterId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "reports" ADD CONSTRAINT "reports_reportedId_fkey" FOREIGN KEY ("reportedId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "pictures" ADD CONSTRAINT "pictures_reportId_fkey" FOREIGN KEY ("reportId") REFERENCES "reports"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "quests" ADD CONSTRAINT "quests_winLoggedById_fkey" FOREIGN KEY ("winLoggedById") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
