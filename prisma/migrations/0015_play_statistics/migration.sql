-- A result repeats what statistics need of its play, and the foreign key keeps those copies right.
ALTER TABLE "play_results" DROP CONSTRAINT "play_results_playId_fkey";
DROP INDEX "play_results_playerId_playId_isWinner_idx";

ALTER TABLE "play_results"
    ADD COLUMN "gameId" INTEGER,
    ADD COLUMN "playedAt" TIMESTAMPTZ(3),
    ADD COLUMN "month" DATE,
    ADD COLUMN "isPrivate" BOOLEAN;
UPDATE "play_results"
SET ("gameId", "playedAt", "month", "isPrivate") = (plays."gameId", plays."playedAt", plays."month", plays."isPrivate")
FROM "plays" WHERE plays."id" = "playId";
ALTER TABLE "play_results"
    ALTER COLUMN "gameId" SET NOT NULL,
    ALTER COLUMN "playedAt" SET NOT NULL,
    ALTER COLUMN "month" SET NOT NULL,
    ALTER COLUMN "isPrivate" SET NOT NULL;

CREATE UNIQUE INDEX "plays_copied_key" ON "plays"("id", "gameId", "playedAt", "month", "isPrivate");
CREATE INDEX "play_results_statistics_idx" ON "play_results"("playerId", "gameId", "playedAt", "month", "playId", "isPrivate", "isWinner");

ALTER TABLE "play_results" ADD CONSTRAINT "play_results_play_fkey" FOREIGN KEY ("playId", "gameId", "playedAt", "month", "isPrivate") REFERENCES "plays"("id", "gameId", "playedAt", "month", "isPrivate") ON DELETE CASCADE ON UPDATE CASCADE;
