CREATE TABLE "play_confirmations" (
    "playId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    CONSTRAINT "play_confirmations_pkey" PRIMARY KEY ("playId","playerId")
);

CREATE TABLE "play_disownings" (
    "playId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "position" INTEGER,
    CONSTRAINT "play_disownings_pkey" PRIMARY KEY ("playId","playerId")
);

CREATE INDEX "play_confirmations_playerId_idx" ON "play_confirmations"("playerId");
CREATE INDEX "play_disownings_playerId_idx" ON "play_disownings"("playerId");

ALTER TABLE "play_confirmations" ADD CONSTRAINT "play_confirmations_playId_fkey" FOREIGN KEY ("playId") REFERENCES "plays"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "play_confirmations" ADD CONSTRAINT "play_confirmations_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "play_disownings" ADD CONSTRAINT "play_disownings_playId_fkey" FOREIGN KEY ("playId") REFERENCES "plays"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "play_disownings" ADD CONSTRAINT "play_disownings_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The model of ratings has changed, so every game with a confirmed play is replayed.
INSERT INTO "jobs" ("queue", "runAt", "payload")
SELECT 'ratings', 'epoch', jsonb_build_object('gameId', "gameId") FROM "plays" WHERE "isConfirmed" GROUP BY "gameId";

-- Who confirmed a play was not stored. It is known where only one result can be theirs, and an anonymous one may be.
INSERT INTO "play_confirmations" ("playId", "playerId")
SELECT "playId", min("playerId")
FROM "plays"
JOIN "play_results" ON "playId" = "plays"."id"
LEFT JOIN "players" ON "players"."id" = "playerId"
WHERE "isConfirmed" AND "play_results"."name" IS NULL
  AND ("playerId" IS NULL OR ("playerId" IS DISTINCT FROM "loggedById" AND "role" <> 'BOT'))
GROUP BY "playId"
HAVING count(*) = 1 AND count("playerId") = 1;

UPDATE "plays" SET "isConfirmed" = false
FROM "play_confirmations" JOIN "players" ON "players"."id" = "playerId"
WHERE "playId" = "plays"."id" AND "isSuspended";

INSERT INTO "jobs" ("queue", "runAt", "payload")
SELECT 'poll-deadlines', "closesAt", jsonb_build_object('pollId', "id") FROM "polls" WHERE "closedAt" IS NULL AND "closesAt" > now();
