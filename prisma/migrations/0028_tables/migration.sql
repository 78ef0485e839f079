CREATE TYPE "table_openers" AS ENUM ('HOSTS', 'PLAYERS');

ALTER TABLE "sessions"
    ADD COLUMN "tableOpeners" "table_openers" NOT NULL DEFAULT 'PLAYERS',
    ADD COLUMN "tableCount" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "minPlayers" INTEGER,
    ADD COLUMN "hadEnoughPlayers" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "signUpOpensMinutesBefore" INTEGER,
    ADD COLUMN "signUpClosesMinutesBefore" INTEGER;

-- Whoever has stopped all mail stays without it.
UPDATE "mailboxes" SET "kinds" = "kinds" || '{SIGN_UP_OPEN,TOO_FEW_PLAYERS}' WHERE "kinds" <> '{}';

CREATE TABLE "sign_up_alerts" (
    "sessionId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    CONSTRAINT "sign_up_alerts_pkey" PRIMARY KEY ("sessionId", "playerId")
);

CREATE TABLE "tables" (
    "id" SERIAL NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "gameId" INTEGER,
    "hostId" INTEGER,
    "creatorId" INTEGER,
    "title" TEXT,
    "note" TEXT,
    "startOffset" INTEGER NOT NULL,
    "endOffset" INTEGER,
    "capacity" INTEGER NOT NULL,
    "playerCount" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "tables_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "tables_are_never_overbooked" CHECK ("playerCount" BETWEEN 0 AND "capacity"),
    CONSTRAINT "tables_end_after_their_start" CHECK ("startOffset" >= 0 AND "endOffset" > "startOffset")
);

CREATE TABLE "table_seats" (
    "id" SERIAL NOT NULL,
    "tableId" INTEGER NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "playerId" INTEGER NOT NULL,
    "guestId" INTEGER,
    CONSTRAINT "table_seats_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "sign_up_alerts_playerId_idx" ON "sign_up_alerts"("playerId");
CREATE UNIQUE INDEX "tables_sessionId_id_key" ON "tables"("sessionId", "id");
CREATE INDEX "tables_gameId_sessionId_idx" ON "tables"("gameId", "sessionId");
CREATE INDEX "tables_hostId_idx" ON "tables"("hostId");
CREATE INDEX "tables_creatorId_idx" ON "tables"("creatorId");
CREATE INDEX "table_seats_tableId_idx" ON "table_seats"("tableId");
CREATE INDEX "table_seats_playerId_sessionId_idx" ON "table_seats"("playerId", "sessionId");
CREATE UNIQUE INDEX "table_seats_guestId_tableId_key" ON "table_seats"("guestId", "tableId");
CREATE UNIQUE INDEX "table_seats_of_players_key" ON "table_seats"("tableId", "playerId") WHERE "guestId" IS NULL;

ALTER TABLE "sign_up_alerts" ADD CONSTRAINT "sign_up_alerts_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "sign_up_alerts" ADD CONSTRAINT "sign_up_alerts_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "players"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "tables" ADD CONSTRAINT "tables_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "tables" ADD CONSTRAINT "tables_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "tables" ADD CONSTRAINT "tables_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "tables" ADD CONSTRAINT "tables_creatorId_fkey" FOREIGN KEY ("creatorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "table_seats" ADD CONSTRAINT "table_seats_sessionId_tableId_fkey" FOREIGN KEY ("sessionId", "tableId") REFERENCES "tables"("sessionId", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "table_seats" ADD CONSTRAINT "table_seats_sessionId_playerId_fkey" FOREIGN KEY ("sessionId", "playerId") REFERENCES "participants"("sessionId", "playerId") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "table_seats" ADD CONSTRAINT "table_seats_guestId_fkey" FOREIGN KEY ("guestId") REFERENCES "guests"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE FUNCTION count_table_seats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE "tables" SET "playerCount" = "playerCount" - 1 WHERE "id" = OLD."tableId";
    UPDATE "tables" SET "playerCount" = "playerCount" + 1 WHERE "id" = NEW."tableId";
    RETURN NULL;
END $$;

CREATE TRIGGER "table_seats_count" AFTER INSERT OR UPDATE OR DELETE ON "table_seats"
    FOR EACH ROW EXECUTE FUNCTION count_table_seats();

-- A session's calendar event names its tables, so any change of one is a revision.
CREATE FUNCTION count_tables() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE "sessions" SET "revision" = "revision" + 1, "tableCount" = "tableCount" + num_nonnulls(NEW."id") - num_nonnulls(OLD."id")
        WHERE "id" = coalesce(NEW."sessionId", OLD."sessionId");
    RETURN NULL;
END $$;

CREATE TRIGGER "tables_count" AFTER INSERT OR DELETE OR UPDATE OF "gameId", "title", "playerCount" ON "tables"
    FOR EACH ROW EXECUTE FUNCTION count_tables();
