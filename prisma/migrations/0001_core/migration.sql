CREATE EXTENSION IF NOT EXISTS pg_trgm;

CREATE TYPE "role" AS ENUM ('MEMBER', 'ADMIN');

CREATE TYPE "participant_status" AS ENUM ('SEATED', 'WAITING', 'REMOVED');

CREATE TABLE "community" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "setupCode" TEXT,

    CONSTRAINT "community_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "players" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "nameSearch" TEXT COLLATE "C" NOT NULL,
    "username" TEXT NOT NULL,
    "usernameKey" TEXT COLLATE "C" NOT NULL,
    "usernameSearch" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailKey" TEXT NOT NULL,
    "showsEmail" BOOLEAN NOT NULL,
    "role" "role" NOT NULL,
    "timeZone" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "players_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "passwords" (
    "playerId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "passwords_pkey" PRIMARY KEY ("playerId")
);

CREATE TABLE "tokens" (
    "id" SERIAL NOT NULL,
    "playerId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "name" TEXT,
    "isReadOnly" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "rate_limits" (
    "key" TEXT NOT NULL,
    "points" INTEGER NOT NULL,
    "expire" BIGINT,

    CONSTRAINT "rate_limits_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "genres" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT COLLATE "C" NOT NULL,
    "nameSearch" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "genres_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "games" (
    "id" SERIAL NOT NULL,
    "identity" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "nameSearch" TEXT COLLATE "C" NOT NULL,
    "developer" TEXT,
    "developerSearch" TEXT,
    "year" INTEGER,
    "minPlayers" INTEGER,
    "maxPlayers" INTEGER,
    "genreIds" INTEGER[] NOT NULL,
    "creatorId" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "games_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "sessions" (
    "id" SERIAL NOT NULL,
    "gameId" INTEGER NOT NULL,
    "ownerId" INTEGER,
    "title" TEXT,
    "description" TEXT,
    "location" TEXT,
    "startsAt" TIMESTAMPTZ(3) NOT NULL,
    "endsAt" TIMESTAMPTZ(3) NOT NULL,
    "timeZone" TEXT NOT NULL,
    "date" DATE NOT NULL,
    "capacity" INTEGER NOT NULL,
    "playerCount" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "participants" (
    "sessionId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "status" "participant_status" NOT NULL,
    "position" BIGSERIAL NOT NULL,

    CONSTRAINT "participants_pkey" PRIMARY KEY ("sessionId","playerId")
);
CREATE UNIQUE INDEX "players_usernameKey_key" ON "players"("usernameKey");
CREATE UNIQUE INDEX "players_emailKey_key" ON "players"("emailKey");
CREATE INDEX "players_nameSearch_idx" ON "players" USING GIN ("nameSearch" gin_trgm_ops);
CREATE INDEX "players_usernameSearch_idx" ON "players" USING GIN ("usernameSearch" gin_trgm_ops);
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens"("hash");
CREATE INDEX "tokens_playerId_idx" ON "tokens"("playerId");
CREATE UNIQUE INDEX "genres_nameKey_key" ON "genres"("nameKey");
CREATE INDEX "genres_nameSearch_idx" ON "genres" USING GIN ("nameSearch" gin_trgm_ops);
CREATE UNIQUE INDEX "games_identity_key" ON "games"("identity");
CREATE INDEX "games_nameSearch_id_genreIds_idx" ON "games"("nameSearch", "id", "genreIds");
CREATE INDEX "games_nameSearch_genreIds_idx" ON "games" USING GIN ("nameSearch" gin_trgm_ops, "genreIds");
CREATE INDEX "games_developerSearch_idx" ON "games" USING GIN ("developerSearch" gin_trgm_ops);
CREATE INDEX "games_creatorId_idx" ON "games"("creatorId");
CREATE INDEX "sessions_startsAt_id_endsAt_idx" ON "sessions"("startsAt", "id", "endsAt");
CREATE INDEX "sessions_gameId_startsAt_id_idx" ON "sessions"("gameId", "startsAt", "id");
CREATE INDEX "sessions_ownerId_idx" ON "sessions"("ownerId");
CREATE INDEX "sessions_date_startsAt_id_idx" ON "sessions"("date", "startsAt", "id");
CREATE INDEX "participants_sessionId_status_position_idx" ON "participants"("sessionId", "status", "position");
CREATE INDEX "participants_playerId_status_sessionId_idx" ON "participants"("playerId", "status", "sessionId");
ALTER TABLE "passwords" ADD CONSTRAINT "passwords_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "games" ADD CONSTRAINT "games_creatorId_fkey" FOREIGN KEY ("creatorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "participants" ADD CONSTRAINT "participants_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "participants" ADD CONSTRAINT "participants_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE UNIQUE INDEX "community_is_single" ON "community" ((true));

ALTER TABLE "games" ADD CONSTRAINT "games_player_range" CHECK ("minPlayers" <= "maxPlayers");
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_seats_within_capacity" CHECK ("playerCount" BETWEEN 0 AND "capacity");
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_end_after_start" CHECK ("endsAt" > "startsAt");

-- With the CHECK above, no writer can overbook a session, whatever code it runs.
CREATE FUNCTION count_seats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD."status" = 'SEATED' THEN
        UPDATE "sessions" SET "playerCount" = "playerCount" - 1 WHERE "id" = OLD."sessionId";
    END IF;
    IF NEW."status" = 'SEATED' THEN
        UPDATE "sessions" SET "playerCount" = "playerCount" + 1 WHERE "id" = NEW."sessionId";
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER "participants_count_seats" AFTER INSERT OR UPDATE OR DELETE ON "participants"
    FOR EACH ROW EXECUTE FUNCTION count_seats();

INSERT INTO "community" DEFAULT VALUES;

INSERT INTO "genres" ("name", "nameKey", "nameSearch")
SELECT name, lower(name COLLATE "C"), translate(lower(name COLLATE "C"), ' -', '')
FROM unnest(ARRAY[
    'Action', 'Adventure', 'Board Game', 'Card Game', 'Co-op', 'Fighting', 'Horror', 'MMO', 'Party', 'Platformer',
    'Puzzle', 'Racing', 'RPG', 'Sandbox', 'Shooter', 'Simulation', 'Sports', 'Strategy', 'Survival', 'Trivia'
]) AS name;
