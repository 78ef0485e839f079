ALTER TABLE "players" ADD COLUMN "bio" TEXT;

CREATE TABLE "pictures" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "playerId" INTEGER,
    "gameId" INTEGER,
    "sessionId" INTEGER,
    "seriesId" INTEGER,
    "uploaderId" INTEGER,
    "width" INTEGER NOT NULL,
    "height" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    CONSTRAINT "pictures_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "pictures_have_one_owner" CHECK (num_nonnulls("playerId", "gameId", "sessionId", "seriesId") = 1)
);

CREATE TABLE "picture_files" (
    "pictureId" INTEGER NOT NULL,
    "size" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    CONSTRAINT "picture_files_pkey" PRIMARY KEY ("pictureId","size")
);
-- The bytes are compressed already.
ALTER TABLE "picture_files" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;

CREATE UNIQUE INDEX "pictures_key_key" ON "pictures"("key");
CREATE UNIQUE INDEX "pictures_playerId_key" ON "pictures"("playerId");
CREATE UNIQUE INDEX "pictures_gameId_key" ON "pictures"("gameId");
CREATE UNIQUE INDEX "pictures_sessionId_key" ON "pictures"("sessionId");
CREATE UNIQUE INDEX "pictures_seriesId_key" ON "pictures"("seriesId");
CREATE INDEX "pictures_uploaderId_idx" ON "pictures"("uploaderId");

ALTER TABLE "pictures" ADD CONSTRAINT "pictures_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "pictures" ADD CONSTRAINT "pictures_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "pictures" ADD CONSTRAINT "pictures_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "pictures" ADD CONSTRAINT "pictures_seriesId_fkey" FOREIGN KEY ("seriesId") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "pictures" ADD CONSTRAINT "pictures_uploaderId_fkey" FOREIGN KEY ("uploaderId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "picture_files" ADD CONSTRAINT "picture_files_pictureId_fkey" FOREIGN KEY ("pictureId") REFERENCES "pictures"("id") ON DELETE CASCADE ON UPDATE CASCADE;
