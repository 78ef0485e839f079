ALTER TABLE "games" ADD COLUMN     "importKey" TEXT;

ALTER TABLE "players" ADD COLUMN     "isSuspended" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "password_resets" (
    "playerId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "password_resets_pkey" PRIMARY KEY ("playerId")
);

CREATE UNIQUE INDEX "password_resets_hash_key" ON "password_resets"("hash");

CREATE UNIQUE INDEX "games_importKey_key" ON "games"("importKey");

ALTER TABLE "password_resets" ADD CONSTRAINT "password_resets_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX "players_notable_idx" ON "players" ("usernameKey") WHERE "role" = 'ADMIN' OR "isSuspended";
