ALTER TABLE "genres" ADD COLUMN "creatorId" INTEGER;
ALTER TABLE "matches" ADD COLUMN "creatorId" INTEGER;
ALTER TABLE "sessions" ADD COLUMN "creatorId" INTEGER, ADD COLUMN "isOpenedBySeries" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "series" ADD COLUMN "gameId" INTEGER, ADD COLUMN "pattern" JSONB;

CREATE INDEX "genres_creatorId_idx" ON "genres"("creatorId");
CREATE INDEX "matches_creatorId_idx" ON "matches"("creatorId");
CREATE INDEX "sessions_creatorId_endsAt_idx" ON "sessions"("creatorId", "endsAt");
CREATE INDEX "series_gameId_idx" ON "series"("gameId");

ALTER TABLE "genres" ADD CONSTRAINT "genres_creatorId_fkey" FOREIGN KEY ("creatorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "matches" ADD CONSTRAINT "matches_creatorId_fkey" FOREIGN KEY ("creatorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_creatorId_fkey" FOREIGN KEY ("creatorId") REFERENCES "players"("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "series" ADD CONSTRAINT "series_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "games"("id") ON DELETE SET NULL ON UPDATE CASCADE;

CREATE TEMPORARY TABLE series_facts AS
SELECT series."id", series."visibility" AS former_visibility,
    -- Migration 0012 numbered the slots of a series from 0.1.0 from 1, and the server numbers them from 0.
    series."anchorSlot" > 0 AND min("seriesSlot") > 0 AS may_be_upgraded,
    -- A date that was created later than this came from an extension.
    min("createdAt") + interval '1 minute' AS created_until,
    bool_and(sessions."visibility" = 'PRIVATE') AS has_only_private_dates,
    EXISTS (SELECT FROM "series_members" WHERE "seriesId" = series."id" AND "status" = 'REGULAR') AS has_regulars
FROM "series" JOIN "sessions" ON sessions."seriesId" = series."publicId"
GROUP BY series."id";

-- Migration 0012 took a series' visibility from its last date. It is public only if most of its first dates are, and
-- its last two are not both private.
CREATE TEMPORARY TABLE series_verdicts AS
SELECT series."id",
    sum(CASE WHEN sessions."visibility" = 'PUBLIC' THEN 1 ELSE -1 END) FILTER (WHERE "createdAt" < created_until) > 0
        AND 'PUBLIC' = ANY((array_agg(sessions."visibility" ORDER BY "startsAt" DESC))[1:2]) AS is_public
FROM "series" JOIN series_facts USING ("id") JOIN "sessions" ON sessions."seriesId" = series."publicId"
WHERE may_be_upgraded
GROUP BY series."id";

UPDATE "series" SET "visibility" = 'PRIVATE', "inviteCode" = replace(gen_random_uuid()::text, '-', '')
FROM series_facts LEFT JOIN series_verdicts USING ("id")
WHERE series."id" = series_facts."id" AND former_visibility = 'PUBLIC' AND (NOT is_public OR has_only_private_dates);

-- A series stays private once it has been used as such: it has regulars, or a code that migration 0012 did not make.
UPDATE "series" SET "visibility" = 'PUBLIC', "inviteCode" = NULL
FROM series_facts JOIN series_verdicts USING ("id")
WHERE series."id" = series_facts."id" AND former_visibility = 'PRIVATE' AND is_public
    AND NOT has_regulars AND "inviteCode" ~ '^[0-9a-f]{32}$';

-- Those who came into a series while it was public get into none of its private dates.
UPDATE "sessions" SET "isOpenedBySeries" = true
FROM "series" JOIN series_facts USING ("id")
WHERE sessions."seriesId" = series."publicId" AND series."visibility" = 'PRIVATE' AND sessions."ownerId" = series."ownerId"
    AND (former_visibility = 'PRIVATE' OR NOT has_regulars AND series."cohostIds" = '{}');

-- The pattern is that of the latest date which everyone in the series may see. The owner's own dates come first.
UPDATE "series" SET "gameId" = nullif(model."gameId", 2000000000), "pattern" = model.pattern
FROM (
    SELECT DISTINCT ON (series."id") series."id", sessions."gameId",
        jsonb_build_object('title', "title", 'description', "description", 'location', "location", 'capacity', "capacity",
            'guestsPerPlayer', "guestsPerPlayer", 'durationMinutes', (extract(epoch FROM "endsAt" - "startsAt") / 60)::int) AS pattern
    FROM "series" JOIN "sessions" ON sessions."seriesId" = series."publicId"
    WHERE sessions."visibility" = 'PUBLIC' OR "isOpenedBySeries"
    ORDER BY series."id", sessions."ownerId" IS DISTINCT FROM series."ownerId", sessions."visibility" <> series."visibility",
        "isCancelled", "startsAt" DESC, sessions."id" DESC
) model
WHERE series."id" = model."id";

UPDATE "series" SET "pattern" = '{"capacity": 4, "guestsPerPlayer": 0, "durationMinutes": 180}' WHERE "pattern" IS NULL;
ALTER TABLE "series" ALTER COLUMN "pattern" SET NOT NULL;

-- Migration 0012 anchored a series at the last of the dates that share a time in UTC. A clock change may have pushed
-- that one forward, so an earlier one takes its place. The database may not know the zone, and so cannot tell.
WITH dates AS (
    SELECT series."id", "seriesSlot" AS slot, "date", "startsAt", "startsAt" - ("date"::timestamp AT TIME ZONE 'UTC') AS time_of_day,
        "startsAt" = "anchorAt" AND "seriesSlot" = "anchorSlot" AS is_anchor,
        "every" * CASE "unit" WHEN 'DAY' THEN interval '1 day' WHEN 'WEEK' THEN interval '7 days' WHEN 'MONTH' THEN interval '1 month' END AS step
    FROM "series" JOIN series_facts USING ("id") JOIN "sessions" ON sessions."seriesId" = series."publicId"
    WHERE may_be_upgraded AND "createdAt" < created_until AND sessions."timeZone" = series."timeZone" AND "monthlyOn" = 'DAY_OF_MONTH'
), anchors AS (
    SELECT DISTINCT ON ("id") "id", earlier.slot, earlier."startsAt"
    FROM dates anchor JOIN dates earlier USING ("id", time_of_day)
    WHERE anchor.is_anchor AND earlier.slot < anchor.slot AND earlier."date" + (anchor.slot - earlier.slot) * anchor.step = anchor."date"
        AND (extract(month FROM anchor.step) + extract(year FROM anchor.step) = 0 OR extract(day FROM earlier."date") = extract(day FROM anchor."date"))
        AND NOT EXISTS (SELECT FROM dates later WHERE later."id" = anchor."id" AND later.time_of_day = anchor.time_of_day AND later.slot > anchor.slot)
    ORDER BY "id", earlier.slot DESC
)
UPDATE "series" SET "anchorAt" = "startsAt", "anchorSlot" = slot FROM anchors WHERE series."id" = anchors."id";

DROP TABLE series_facts, series_verdicts;
