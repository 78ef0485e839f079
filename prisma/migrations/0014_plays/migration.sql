-- A restore migrates and loads in one transaction, where a value from ADD VALUE cannot be used. So enums are replaced.
ALTER TYPE "notification_kind" RENAME TO "former_notification_kind";
CREATE TYPE "notification_kind" AS ENUM ('SEATED', 'REMOVED', 'MADE_OWNER', 'SESSION_CHANGED', 'SESSION_DELETED', 'REMINDER', 'QUEST_UPDATED', 'WAITLISTED', 'LEFT', 'SESSION_CANCELLED', 'ROSTER_CHANGED', 'COMMENT', 'POLL_CLOSED', 'PLAY_LOGGED', 'WANTED_GAME');
ALTER TABLE "notifications" ALTER COLUMN "kind" TYPE "notification_kind" USING "kind"::text::"notification_kind";
ALTER TABLE "mailboxes" ALTER COLUMN "kinds" TYPE "notification_kind"[] USING "kinds"::text[]::"notification_kind"[];
DROP TYPE "former_notification_kind";

ALTER TYPE "quest_proof" RENAME TO "former_quest_proof";
CREATE TYPE "quest_proof" AS ENUM ('HONOR', 'APPROVAL', 'MATCH_WIN', 'RECORDED_WIN');
ALTER TABLE "quests" ALTER COLUMN "proof" TYPE "quest_proof" USING "proof"::text::"quest_proof";
DROP TYPE "former_quest_proof";

ALTER TABLE "games" ADD COLUMN "nameWords" TEXT, ADD COLUMN "naturalKey" TEXT COLLATE "C";
ALTER TABLE "notifications" ADD COLUMN "playId" INTEGER;

CREATE TABLE "game_aliases" (
    "key" TEXT NOT NULL,
    "gameId" INTEGER NOT NULL,
    CONSTRAINT "game_aliases_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "shelf_items" (
    "playerId" INTEGER NOT NULL,
    "gameId" INTEGER NOT NULL,
    "owns" BOOLEAN NOT NULL,
    "wants" BOOLEAN NOT NULL,
    CONSTRAINT "shelf_items_pkey" PRIMARY KEY ("playerId","gameId")
);

CREATE TABLE "plays" (
    "id" SERIAL NOT NULL,
    "gameId" INTEGER NOT NULL,
    "sessionId" INTEGER,
    "loggedById" INTEGER,
    "playedAt" TIMESTAMPTZ(3) NOT NULL,
    "month" DATE NOT NULL,
    "minutes" INTEGER,
    "note" TEXT,
    "isPrivate" BOOLEAN NOT NULL DEFAULT false,
    "isConfirmed" BOOLEAN NOT NULL DEFAULT false,
    "paidIds" INTEGER[] NOT NULL DEFAULT ARRAY[]::INTEGER[],
    "importKey" TEXT,
    CONSTRAINT "plays_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "play_results" (
    "playId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "playerId" INTEGER,
    "name" TEXT,
    "score" DOUBLE PRECISION,
    "place" INTEGER,
    "team" TEXT,
    "isWinner" BOOLEAN NOT NULL,
    CONSTRAINT "play_results_pkey" PRIMARY KEY ("playId","position")
);

CREATE TABLE "ratings" (
    "gameId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "mu" DOUBLE PRECISION NOT NULL,
    "sigma" DOUBLE PRECISION NOT NULL,
    "rating" INTEGER NOT NULL,
    "ratedPlays" INTEGER NOT NULL,
    CONSTRAINT "ratings_pkey" PRIMARY KEY ("gameId","playerId")
);

CREATE INDEX "games_naturalKey_id_idx" ON "games"("naturalKey", "id");
CREATE INDEX "notifications_playId_idx" ON "notifications"("playId");
CREATE INDEX "game_aliases_gameId_idx" ON "game_aliases"("gameId");
CREATE INDEX "shelf_items_gameId_playerId_idx" ON "shelf_items"("gameId", "playerId");
CREATE INDEX "plays_playedAt_id_idx" ON "plays"("playedAt", "id");
CREATE INDEX "plays_gameId_playedAt_id_idx" ON "plays"("gameId", "playedAt", "id");
CREATE INDEX "plays_gameId_isPrivate_month_idx" ON "plays"("gameId", "isPrivate", "month");
CREATE INDEX "plays_sessionId_idx" ON "plays"("sessionId");
CREATE UNIQUE INDEX "plays_loggedById_importKey_key" ON "plays"("loggedById", "importKey");
CREATE UNIQUE INDEX "play_results_playerId_playId_key" ON "play_results"("playerId", "playId");
CREATE INDEX "play_results_playerId_playId_isWinner_idx" ON "play_results"("playerId", "playId", "isWinner");
CREATE INDEX "ratings_gameId_rating_playerId_idx" ON "ratings"("gameId", "rating", "playerId");
CREATE INDEX "ratings_playerId_idx" ON "ratings"("playerId");

ALTER TABLE "notifications" ADD CONSTRAINT "notifications_playId_fkey" FOREIGN KEY ("playId") REFERENCES "plays"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "game_aliases" ADD CONSTRAINT "game_aliases_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "shelf_items" ADD CONSTRAINT "shelf_items_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "shelf_items" ADD CONSTRAINT "shelf_items_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "plays" ADD CONSTRAINT "plays_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "plays" ADD CONSTRAINT "plays_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "plays" ADD CONSTRAINT "plays_loggedById_fkey" FOREIGN KEY ("loggedById") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "play_results" ADD CONSTRAINT "play_results_playId_fkey" FOREIGN KEY ("playId") REFERENCES "plays"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "play_results" ADD CONSTRAINT "play_results_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "ratings" ADD CONSTRAINT "ratings_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "ratings" ADD CONSTRAINT "ratings_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "shelf_items" ADD CONSTRAINT "shelf_items_say_something" CHECK ("owns" OR "wants");
-- A member's result holds no name, so that none is left when their account goes.
ALTER TABLE "play_results" ADD CONSTRAINT "play_results_name_one" CHECK ("playerId" IS NULL OR "name" IS NULL);
