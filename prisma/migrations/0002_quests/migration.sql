CREATE TYPE "quest_status" AS ENUM ('AVAILABLE', 'ACTIVE', 'FINISHED');

CREATE TYPE "quest_proof" AS ENUM ('HONOR', 'APPROVAL', 'MATCH_WIN');
ALTER TABLE "players" ADD COLUMN     "lastEntryId" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "regionId" INTEGER,
ADD COLUMN     "score" INTEGER NOT NULL DEFAULT 0;

CREATE TABLE "regions" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "playerCount" INTEGER NOT NULL DEFAULT 0,
    "rankSum" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "regions_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "quests" (
    "id" SERIAL NOT NULL,
    "regionId" INTEGER NOT NULL,
    "authorId" INTEGER,
    "takerId" INTEGER,
    "gameId" INTEGER,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "textSearch" TEXT NOT NULL,
    "status" "quest_status" NOT NULL,
    "proof" "quest_proof" NOT NULL,
    "rank" INTEGER NOT NULL,
    "reward" INTEGER NOT NULL,
    "awaitsReview" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "takenAt" TIMESTAMPTZ(3),
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "quests_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "score_entries" (
    "id" SERIAL NOT NULL,
    "playerId" INTEGER NOT NULL,
    "questId" INTEGER,
    "points" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "score_entries_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "regions_nameKey_key" ON "regions"("nameKey");
CREATE INDEX "quests_status_id_idx" ON "quests"("status", "id");
CREATE INDEX "quests_regionId_status_id_idx" ON "quests"("regionId", "status", "id");
CREATE INDEX "quests_authorId_idx" ON "quests"("authorId");
CREATE INDEX "quests_takerId_idx" ON "quests"("takerId");
CREATE INDEX "quests_gameId_idx" ON "quests"("gameId");
CREATE INDEX "quests_textSearch_idx" ON "quests" USING GIN ("textSearch" gin_trgm_ops);
CREATE UNIQUE INDEX "score_entries_questId_key" ON "score_entries"("questId");
CREATE INDEX "score_entries_playerId_id_idx" ON "score_entries"("playerId", "id");
CREATE INDEX "score_entries_createdAt_idx" ON "score_entries"("createdAt");
ALTER TABLE "players" ADD CONSTRAINT "players_regionId_fkey" FOREIGN KEY ("regionId") REFERENCES "regions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "quests" ADD CONSTRAINT "quests_regionId_fkey" FOREIGN KEY ("regionId") REFERENCES "regions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "quests" ADD CONSTRAINT "quests_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "quests" ADD CONSTRAINT "quests_takerId_fkey" FOREIGN KEY ("takerId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "quests" ADD CONSTRAINT "quests_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "score_entries" ADD CONSTRAINT "score_entries_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "score_entries" ADD CONSTRAINT "score_entries_questId_fkey" FOREIGN KEY ("questId") REFERENCES "quests"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- The order of the leaderboard. INCLUDE lets places be counted from the index alone.
CREATE INDEX "players_standing_idx" ON "players" ((-"score"), "lastEntryId", "id") INCLUDE ("score");
CREATE INDEX "players_region_standing_idx" ON "players" ("regionId", (-"score"), "lastEntryId", "id") INCLUDE ("score");
CREATE UNIQUE INDEX "quests_one_active_a_player" ON "quests" ("takerId") WHERE "status" = 'ACTIVE';

ALTER TABLE "players" ADD CONSTRAINT "players_score_not_negative" CHECK ("score" >= 0);
ALTER TABLE "quests" ADD CONSTRAINT "quests_not_own" CHECK ("takerId" <> "authorId");
ALTER TABLE "quests" ADD CONSTRAINT "quests_taker_fits_status" CHECK (
    CASE "status"
        WHEN 'AVAILABLE' THEN "takerId" IS NULL AND NOT "awaitsReview"
        WHEN 'ACTIVE' THEN "takerId" IS NOT NULL
        ELSE NOT "awaitsReview"
    END
);

CREATE FUNCTION add_to_score() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE "players" SET "score" = "score" + NEW."points", "lastEntryId" = NEW."id" WHERE "id" = NEW."playerId";
    RETURN NULL;
END $$;

CREATE TRIGGER "score_entries_add_to_score" AFTER INSERT ON "score_entries"
    FOR EACH ROW WHEN (NEW."points" <> 0) EXECUTE FUNCTION add_to_score();

-- The twin of `rankOf`.
CREATE FUNCTION rank_of(score integer) RETURNS integer LANGUAGE sql IMMUTABLE RETURN width_bucket(score, ARRAY[2501, 5001, 7501, 10001]);

CREATE FUNCTION count_in_region() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (OLD."regionId", rank_of(OLD."score")) IS DISTINCT FROM (NEW."regionId", rank_of(NEW."score")) THEN
        PERFORM FROM "regions" WHERE "id" IN (OLD."regionId", NEW."regionId") ORDER BY "id" FOR NO KEY UPDATE;
        UPDATE "regions" SET "playerCount" = "playerCount" - 1, "rankSum" = "rankSum" - rank_of(OLD."score") WHERE "id" = OLD."regionId";
        UPDATE "regions" SET "playerCount" = "playerCount" + 1, "rankSum" = "rankSum" + rank_of(NEW."score") WHERE "id" = NEW."regionId";
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER "players_count_in_region" AFTER INSERT OR UPDATE OF "regionId", "score" OR DELETE ON "players"
    FOR EACH ROW EXECUTE FUNCTION count_in_region();

INSERT INTO "regions" ("name", "nameKey") VALUES ('Home', 'home');
