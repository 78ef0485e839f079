-- A restore migrates and loads in one transaction, where a value from ADD VALUE cannot be used. So enums are replaced.
ALTER TYPE "notification_kind" RENAME TO "former_notification_kind";
CREATE TYPE "notification_kind" AS ENUM ('SEATED', 'REMOVED', 'MADE_OWNER', 'SESSION_CHANGED', 'SESSION_DELETED', 'REMINDER', 'QUEST_UPDATED', 'WAITLISTED', 'LEFT', 'SESSION_CANCELLED', 'ROSTER_CHANGED', 'COMMENT', 'POLL_CLOSED');
ALTER TABLE "notifications" ALTER COLUMN "kind" TYPE "notification_kind" USING "kind"::text::"notification_kind";
DROP TYPE "former_notification_kind";

ALTER TYPE "participant_status" RENAME TO "former_participant_status";
CREATE TYPE "participant_status" AS ENUM ('SEATED', 'WAITING', 'REMOVED', 'MAYBE', 'CANNOT_COME', 'SKIPPING');
ALTER TABLE "participants" ALTER COLUMN "status" TYPE "participant_status" USING "status"::text::"participant_status";
DROP TYPE "former_participant_status";

CREATE TYPE "repeat_unit" AS ENUM ('DAY', 'WEEK', 'MONTH');
CREATE TYPE "monthly_on" AS ENUM ('DAY_OF_MONTH', 'NTH_WEEKDAY', 'LAST_WEEKDAY', 'LAST_DAY');
CREATE TYPE "series_status" AS ENUM ('REGULAR', 'REMOVED');
CREATE TYPE "answer" AS ENUM ('YES', 'MAYBE', 'NO');

DROP INDEX "sessions_seriesId_idx";
ALTER TABLE "notifications" ADD COLUMN "pollId" INTEGER;
ALTER TABLE "participants" ADD COLUMN "isAbsent" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "sessions"
    ADD COLUMN "cancelReason" TEXT,
    ADD COLUMN "cohostIds" INTEGER[] NOT NULL DEFAULT ARRAY[]::INTEGER[],
    ADD COLUMN "guestsPerPlayer" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "isCancelled" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "seriesSlot" INTEGER,
    ADD COLUMN "titleSearch" TEXT;

CREATE TABLE "guests" (
    "id" SERIAL NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    CONSTRAINT "guests_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "series" (
    "id" SERIAL NOT NULL,
    "publicId" TEXT NOT NULL,
    "ownerId" INTEGER,
    "cohostIds" INTEGER[] NOT NULL DEFAULT ARRAY[]::INTEGER[],
    "ownerTakesSeat" BOOLEAN NOT NULL,
    "visibility" "visibility" NOT NULL,
    "inviteCode" TEXT,
    "unit" "repeat_unit",
    "every" INTEGER NOT NULL,
    "monthlyOn" "monthly_on" NOT NULL,
    "timeZone" TEXT NOT NULL,
    "anchorAt" TIMESTAMPTZ(3) NOT NULL,
    "anchorSlot" INTEGER NOT NULL,
    "lastSlot" INTEGER NOT NULL,
    CONSTRAINT "series_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "series_members" (
    "seriesId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "status" "series_status" NOT NULL,
    "position" BIGSERIAL NOT NULL,
    CONSTRAINT "series_members_pkey" PRIMARY KEY ("seriesId","playerId")
);

CREATE TABLE "comments" (
    "id" SERIAL NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "authorId" INTEGER,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "editedAt" TIMESTAMPTZ(3),
    CONSTRAINT "comments_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "polls" (
    "id" SERIAL NOT NULL,
    "title" TEXT NOT NULL,
    "authorId" INTEGER,
    "sessionId" INTEGER,
    "madeSessionId" INTEGER,
    "closesAt" TIMESTAMPTZ(3),
    "closedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "polls_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "poll_options" (
    "id" SERIAL NOT NULL,
    "pollId" INTEGER NOT NULL,
    "startsAt" TIMESTAMPTZ(3),
    "gameId" INTEGER,
    "isChosen" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "poll_options_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "votes" (
    "optionId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "answer" "answer" NOT NULL,
    "position" BIGSERIAL NOT NULL,
    CONSTRAINT "votes_pkey" PRIMARY KEY ("optionId","playerId")
);

CREATE INDEX "guests_sessionId_playerId_idx" ON "guests"("sessionId", "playerId");
CREATE UNIQUE INDEX "series_publicId_key" ON "series"("publicId");
CREATE UNIQUE INDEX "series_inviteCode_key" ON "series"("inviteCode");
CREATE INDEX "series_ownerId_idx" ON "series"("ownerId");
CREATE INDEX "series_members_playerId_idx" ON "series_members"("playerId");
CREATE INDEX "comments_sessionId_id_idx" ON "comments"("sessionId", "id");
CREATE INDEX "comments_authorId_idx" ON "comments"("authorId");
CREATE INDEX "polls_authorId_idx" ON "polls"("authorId");
CREATE INDEX "polls_sessionId_idx" ON "polls"("sessionId");
CREATE INDEX "polls_madeSessionId_idx" ON "polls"("madeSessionId");
CREATE INDEX "polls_closedAt_closesAt_idx" ON "polls"("closedAt", "closesAt");
CREATE INDEX "poll_options_pollId_idx" ON "poll_options"("pollId");
CREATE INDEX "poll_options_gameId_idx" ON "poll_options"("gameId");
CREATE INDEX "votes_playerId_idx" ON "votes"("playerId");
CREATE INDEX "notifications_pollId_idx" ON "notifications"("pollId");
CREATE INDEX "sessions_seriesId_startsAt_id_idx" ON "sessions"("seriesId", "startsAt", "id");
CREATE INDEX "sessions_titleSearch_idx" ON "sessions" USING GIN ("titleSearch" gin_trgm_ops);

ALTER TABLE "guests" ADD CONSTRAINT "guests_sessionId_playerId_fkey" FOREIGN KEY ("sessionId", "playerId") REFERENCES "participants"("sessionId", "playerId") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "series" ADD CONSTRAINT "series_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "series_members" ADD CONSTRAINT "series_members_seriesId_fkey" FOREIGN KEY ("seriesId") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "series_members" ADD CONSTRAINT "series_members_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "comments" ADD CONSTRAINT "comments_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "comments" ADD CONSTRAINT "comments_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "polls" ADD CONSTRAINT "polls_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "polls" ADD CONSTRAINT "polls_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "polls" ADD CONSTRAINT "polls_madeSessionId_fkey" FOREIGN KEY ("madeSessionId") REFERENCES "sessions"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "poll_options" ADD CONSTRAINT "poll_options_pollId_fkey" FOREIGN KEY ("pollId") REFERENCES "polls"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "poll_options" ADD CONSTRAINT "poll_options_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "votes" ADD CONSTRAINT "votes_optionId_fkey" FOREIGN KEY ("optionId") REFERENCES "poll_options"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "votes" ADD CONSTRAINT "votes_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_pollId_fkey" FOREIGN KEY ("pollId") REFERENCES "polls"("id") ON DELETE SET NULL ON UPDATE CASCADE;

CREATE INDEX "sessions_cohosted_idx" ON "sessions" USING GIN ("cohostIds") WITH (fastupdate = off) WHERE "cohostIds" <> '{}';
CREATE INDEX "series_cohosted_idx" ON "series" USING GIN ("cohostIds") WHERE "cohostIds" <> '{}';
-- SQL cannot make a search key, so the server fills in those of older titles when it starts.
CREATE INDEX "sessions_unsearchable_idx" ON "sessions" ("id") WHERE "title" IS NOT NULL AND "titleSearch" IS NULL;
CREATE UNIQUE INDEX "poll_options_one_chosen" ON "poll_options" ("pollId") WHERE "isChosen";

ALTER TABLE "series" ADD CONSTRAINT "series_invite_fits_visibility" CHECK (("visibility" = 'PRIVATE') = ("inviteCode" IS NOT NULL));
ALTER TABLE "poll_options" ADD CONSTRAINT "poll_options_offer_something" CHECK ("startsAt" IS NOT NULL OR "gameId" IS NOT NULL);

-- Guests count in "playerCount", so the CHECK on it keeps them within the capacity too.
CREATE FUNCTION count_guests() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE "sessions" SET "playerCount" = "playerCount" - 1 WHERE "id" = OLD."sessionId";
    UPDATE "sessions" SET "playerCount" = "playerCount" + 1 WHERE "id" = NEW."sessionId";
    RETURN NULL;
END $$;

CREATE TRIGGER "guests_count_seats" AFTER INSERT OR UPDATE OR DELETE ON "guests"
    FOR EACH ROW EXECUTE FUNCTION count_guests();

-- This game stands in for that of an open night. Its id is far from the sequence, so that no other game's id shifts.
INSERT INTO "games" ("id", "identity", "name", "nameSearch", "genreIds", "createdAt")
VALUES (2000000000, 'open-night', 'Open night', 'opennight', '{}', 'epoch');
