ALTER TABLE "invitations" ADD COLUMN "name" TEXT;

ALTER TABLE "games"
    ADD COLUMN "minutes" INTEGER,
    ADD COLUMN "weight" DOUBLE PRECISION,
    ADD COLUMN "isExpansion" BOOLEAN,
    ADD COLUMN "bggId" INTEGER,
    ADD COLUMN "alikeKey" TEXT COLLATE "C";
CREATE INDEX "games_alikeKey_idx" ON "games"("alikeKey");

-- BoardGameGeek's id was kept only as a key: the game's own, or that of one which was merged into it.
UPDATE "games" SET "bggId" = substr("identity", 5)::int WHERE "identity" ~ '^bgg:[1-9][0-9]{0,8}$';
UPDATE "games" SET "bggId" = substr("key", 5)::int
FROM "game_aliases" WHERE "gameId" = "id" AND "bggId" IS NULL AND "key" ~ '^bgg:[1-9][0-9]{0,8}$';

ALTER TABLE "plays" ADD COLUMN "location" TEXT, ADD COLUMN "sharesDetails" BOOLEAN NOT NULL DEFAULT true;
UPDATE "plays" SET "sharesDetails" = false WHERE "importKey" IS NOT NULL;

-- BG Stats numbers a play's teams from 0, and those numbers were stored as their names.
UPDATE "play_results" SET "team" = chr(ascii('A') + "team"::int)
FROM "plays" WHERE "id" = "playId" AND "importKey" LIKE 'bgstats:%' AND "team" ~ '^1?[0-9]$';

CREATE TABLE "play_expansions" (
    "playId" INTEGER NOT NULL,
    "gameId" INTEGER NOT NULL,
    CONSTRAINT "play_expansions_pkey" PRIMARY KEY ("playId","gameId")
);
CREATE INDEX "play_expansions_gameId_idx" ON "play_expansions"("gameId");
ALTER TABLE "play_expansions" ADD CONSTRAINT "play_expansions_playId_fkey" FOREIGN KEY ("playId") REFERENCES "plays"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "play_expansions" ADD CONSTRAINT "play_expansions_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
