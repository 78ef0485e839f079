CREATE TABLE "monthly_scores" (
    "playerId" INTEGER NOT NULL,
    "month" TIMESTAMPTZ(3) NOT NULL,
    "points" INTEGER NOT NULL,
    "lastEntryId" INTEGER NOT NULL,

    CONSTRAINT "monthly_scores_pkey" PRIMARY KEY ("playerId","month")
);

CREATE INDEX "score_entries_playerId_createdAt_idx" ON "score_entries"("playerId", "createdAt");

ALTER TABLE "monthly_scores" ADD CONSTRAINT "monthly_scores_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

INSERT INTO "monthly_scores"
SELECT "playerId", date_trunc('month', "createdAt", 'UTC'), sum("points"), max("id") FROM "score_entries" WHERE "points" <> 0 GROUP BY 1, 2;

-- The order of a month's leaderboard.
CREATE INDEX "monthly_scores_standing_idx" ON "monthly_scores" ("month", (-greatest("points", 0)), "lastEntryId", "playerId") INCLUDE ("points");

CREATE FUNCTION add_to_month() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO "monthly_scores" AS kept VALUES (NEW."playerId", date_trunc('month', NEW."createdAt", 'UTC'), NEW."points", NEW."id")
    ON CONFLICT ("playerId", "month") DO UPDATE SET "points" = kept."points" + NEW."points", "lastEntryId" = NEW."id";
    RETURN NULL;
END $$;

CREATE TRIGGER "score_entries_add_to_month" AFTER INSERT ON "score_entries"
    FOR EACH ROW WHEN (NEW."points" <> 0) EXECUTE FUNCTION add_to_month();

-- Every request looks one up, and bytes compare faster than a locale's rules.
ALTER TABLE "tokens" ALTER COLUMN "hash" TYPE TEXT COLLATE "C";

CREATE INDEX "quests_rank_id_idx" ON "quests"("rank", "id");
