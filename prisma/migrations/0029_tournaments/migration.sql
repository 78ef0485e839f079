CREATE TYPE "tournament_format" AS ENUM ('SWISS', 'ROUND_ROBIN', 'KNOCKOUT');

ALTER TABLE "sessions" ADD COLUMN "hasTournament" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "tournaments" (
    "id" SERIAL NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "gameId" INTEGER NOT NULL,
    "creatorId" INTEGER,
    "format" "tournament_format" NOT NULL,
    "tableSize" INTEGER NOT NULL,
    "placePoints" DOUBLE PRECISION[],
    "roundMinutes" INTEGER,
    "seed" INTEGER NOT NULL,
    "isFinished" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "tournaments_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "entrants" (
    "id" SERIAL NOT NULL,
    "tournamentId" INTEGER NOT NULL,
    "playerId" INTEGER,
    "guestId" INTEGER,
    "name" TEXT,
    "hasDropped" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "entrants_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "entrants_keep_no_name_of_a_member" CHECK (num_nonnulls("playerId", "name") <= 1)
);

CREATE TABLE "tournament_rounds" (
    "id" SERIAL NOT NULL,
    "tournamentId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "isKnockout" BOOLEAN NOT NULL,
    "endsAt" TIMESTAMPTZ(3),
    CONSTRAINT "tournament_rounds_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "pairings" (
    "id" SERIAL NOT NULL,
    "roundId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "tableNumber" INTEGER,
    "seats" JSONB NOT NULL,
    "drawnGames" INTEGER NOT NULL DEFAULT 0,
    "playId" INTEGER,
    CONSTRAINT "pairings_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "leagues" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" INTEGER,
    "startsAt" TIMESTAMPTZ(3) NOT NULL,
    "endsAt" TIMESTAMPTZ(3) NOT NULL,
    "seriesId" TEXT,
    "placePoints" DOUBLE PRECISION[],
    "minPlayers" INTEGER NOT NULL,
    "bestOf" INTEGER,
    CONSTRAINT "leagues_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "leagues_end_after_their_start" CHECK ("endsAt" > "startsAt")
);

CREATE TABLE "league_games" (
    "leagueId" INTEGER NOT NULL,
    "gameId" INTEGER NOT NULL,
    CONSTRAINT "league_games_pkey" PRIMARY KEY ("leagueId", "gameId")
);

CREATE TABLE "league_standings" (
    "leagueId" INTEGER NOT NULL,
    "rows" JSONB NOT NULL,
    CONSTRAINT "league_standings_pkey" PRIMARY KEY ("leagueId")
);

CREATE UNIQUE INDEX "tournaments_sessionId_key" ON "tournaments"("sessionId");
CREATE INDEX "tournaments_gameId_idx" ON "tournaments"("gameId");
CREATE INDEX "tournaments_creatorId_idx" ON "tournaments"("creatorId");
CREATE UNIQUE INDEX "entrants_tournamentId_playerId_key" ON "entrants"("tournamentId", "playerId");
CREATE UNIQUE INDEX "entrants_guestId_key" ON "entrants"("guestId");
CREATE INDEX "entrants_playerId_idx" ON "entrants"("playerId");
CREATE UNIQUE INDEX "tournament_rounds_tournamentId_number_key" ON "tournament_rounds"("tournamentId", "number");
CREATE UNIQUE INDEX "pairings_roundId_position_key" ON "pairings"("roundId", "position");
CREATE UNIQUE INDEX "pairings_playId_key" ON "pairings"("playId");
CREATE INDEX "leagues_ownerId_idx" ON "leagues"("ownerId");
CREATE INDEX "league_games_gameId_idx" ON "league_games"("gameId");

ALTER TABLE "tournaments" ADD CONSTRAINT "tournaments_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "tournaments" ADD CONSTRAINT "tournaments_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "tournaments" ADD CONSTRAINT "tournaments_creatorId_fkey" FOREIGN KEY ("creatorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "tournaments"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_guestId_fkey" FOREIGN KEY ("guestId") REFERENCES "guests"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "tournament_rounds" ADD CONSTRAINT "tournament_rounds_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "tournaments"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "pairings" ADD CONSTRAINT "pairings_roundId_fkey" FOREIGN KEY ("roundId") REFERENCES "tournament_rounds"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "pairings" ADD CONSTRAINT "pairings_playId_fkey" FOREIGN KEY ("playId") REFERENCES "plays"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "leagues" ADD CONSTRAINT "leagues_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "league_games" ADD CONSTRAINT "league_games_leagueId_fkey" FOREIGN KEY ("leagueId") REFERENCES "leagues"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "league_games" ADD CONSTRAINT "league_games_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "league_standings" ADD CONSTRAINT "league_standings_leagueId_fkey" FOREIGN KEY ("leagueId") REFERENCES "leagues"("id") ON DELETE CASCADE ON UPDATE CASCADE;
