CREATE TABLE "imported_dates" (
    "id" SERIAL NOT NULL,
    "eventKey" TEXT NOT NULL,
    "dateKey" TEXT NOT NULL,
    "startsAt" TIMESTAMPTZ(3) NOT NULL,
    "digest" TEXT NOT NULL,
    "isInSeries" BOOLEAN NOT NULL,
    "sessionId" INTEGER,
    "importerId" INTEGER,

    CONSTRAINT "imported_dates_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "imported_dates_eventKey_dateKey_key" ON "imported_dates"("eventKey", "dateKey");
CREATE INDEX "imported_dates_sessionId_idx" ON "imported_dates"("sessionId");
CREATE INDEX "imported_dates_importerId_idx" ON "imported_dates"("importerId");

ALTER TABLE "imported_dates" ADD CONSTRAINT "imported_dates_sessionId_fkey"
    FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "imported_dates" ADD CONSTRAINT "imported_dates_importerId_fkey"
    FOREIGN KEY ("importerId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
