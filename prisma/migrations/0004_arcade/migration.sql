CREATE TYPE "match_status" AS ENUM ('RUNNING', 'FINISHED', 'ABANDONED');

ALTER TABLE "games" ADD COLUMN     "engine" TEXT;

CREATE TABLE "scenarios" (
    "id" SERIAL NOT NULL,
    "engine" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "authorId" INTEGER,
    "isBuiltIn" BOOLEAN NOT NULL,
    "isRetired" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "scenarios_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "matches" (
    "id" SERIAL NOT NULL,
    "gameId" INTEGER NOT NULL,
    "engine" TEXT NOT NULL,
    "scenarioId" INTEGER,
    "sessionId" INTEGER,
    "isHidden" BOOLEAN NOT NULL DEFAULT false,
    "status" "match_status" NOT NULL DEFAULT 'RUNNING',
    "rulesVersion" INTEGER NOT NULL,
    "seed" JSONB NOT NULL,
    "options" JSONB NOT NULL,
    "state" JSONB NOT NULL,
    "turn" INTEGER NOT NULL DEFAULT 0,
    "countsForQuests" BOOLEAN NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "matches_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "match_players" (
    "matchId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "isWinner" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "match_players_pkey" PRIMARY KEY ("matchId","playerId")
);

CREATE TABLE "moves" (
    "matchId" INTEGER NOT NULL,
    "turn" INTEGER NOT NULL,
    "move" JSONB NOT NULL,
    "checkpoint" JSONB,

    CONSTRAINT "moves_pkey" PRIMARY KEY ("matchId","turn")
);

CREATE INDEX "scenarios_engine_id_idx" ON "scenarios"("engine", "id");

CREATE INDEX "scenarios_authorId_idx" ON "scenarios"("authorId");

CREATE INDEX "matches_gameId_id_idx" ON "matches"("gameId", "id");

CREATE INDEX "matches_sessionId_id_idx" ON "matches"("sessionId", "id");

CREATE INDEX "matches_status_id_idx" ON "matches"("status", "id");

CREATE INDEX "matches_scenarioId_idx" ON "matches"("scenarioId");

CREATE INDEX "match_players_playerId_matchId_idx" ON "match_players"("playerId", "matchId");

CREATE UNIQUE INDEX "games_engine_key" ON "games"("engine");

ALTER TABLE "scenarios" ADD CONSTRAINT "scenarios_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "matches" ADD CONSTRAINT "matches_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "matches" ADD CONSTRAINT "matches_scenarioId_fkey" FOREIGN KEY ("scenarioId") REFERENCES "scenarios"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "matches" ADD CONSTRAINT "matches_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "match_players" ADD CONSTRAINT "match_players_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "match_players" ADD CONSTRAINT "match_players_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "moves" ADD CONSTRAINT "moves_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "matches"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE UNIQUE INDEX "scenarios_one_built_in" ON "scenarios" ("engine") WHERE "isBuiltIn" AND NOT "isRetired";
CREATE INDEX "scenarios_retired_idx" ON "scenarios" ("id") WHERE "isRetired";

ALTER TABLE "matches" ADD CONSTRAINT "matches_end_fits_status" CHECK (("status" = 'RUNNING') = ("finishedAt" IS NULL));
