-- Gives each earlier series a row, with the rule that its dates show. Some dates may have been moved or deleted.
-- It reads only each session's stored day, since the database may not know the session's zone.
WITH dates AS (
    SELECT "id", "seriesId" AS series, "date", "startsAt", "timeZone", "ownerId", "visibility", "isMonthly",
        "startsAt" - ("date"::timestamp AT TIME ZONE 'UTC') AS time_of_day,
        (12 * extract(year FROM "date") + extract(month FROM "date"))::int AS month,
        lag("date") OVER in_order AS earlier,
        row_number() OVER in_order AS place
    FROM "sessions" WHERE "seriesId" IS NOT NULL
    WINDOW in_order AS (PARTITION BY "seriesId" ORDER BY "startsAt", "id")
), spans AS (
    SELECT series, count(*) AS total, min("date") AS first, max("date") AS last, bool_or("isMonthly") AS seems_monthly,
        mode() WITHIN GROUP (ORDER BY "ownerId") AS owner,
        (array_agg("visibility" ORDER BY place DESC))[1] AS visibility
    FROM dates GROUP BY series
), guesses AS (
    -- Each two neighbours suggest a step in days, and one in months if they share a day of the month.
    SELECT series, false AS is_monthly, "date" - earlier AS step, min("date") AS origin
    FROM dates WHERE "date" > earlier
    GROUP BY series, step, ("date" - DATE '1900-01-01') % ("date" - earlier)
    UNION ALL
    SELECT series, true, step, min("date")
    FROM dates, unnest(ARRAY[1, month - (12 * extract(year FROM earlier) + extract(month FROM earlier))::int]) step
    WHERE "date" > earlier AND extract(day FROM "date") = extract(day FROM earlier)
    GROUP BY series, step, month % step, extract(day FROM "date")
), grids AS MATERIALIZED (
    -- These are the days that each guess would give, from the series' first date to its last.
    SELECT series, is_monthly, step, origin, day::date,
        row_number() OVER (PARTITION BY series, is_monthly, step, origin ORDER BY day) AS slot
    FROM guesses JOIN spans USING (series),
        LATERAL (SELECT step * CASE WHEN is_monthly THEN 28 ELSE 1 END AS days) shortest,
        generate_series(greatest((first - origin) / days, -4 * total), least((last - origin) / days, 4 * total)) steps,
        LATERAL (SELECT origin + steps * step * CASE WHEN is_monthly THEN interval '1 month' ELSE interval '1 day' END AS day) reached
    WHERE (step <= 365 OR NOT is_monthly AND step % 7 = 0 AND step <= 7 * 365) AND day BETWEEN first AND last
        AND (NOT is_monthly OR extract(day FROM day) = extract(day FROM origin))
), fits AS (
    SELECT grids.series, is_monthly, step, origin, count(DISTINCT "date") AS hits, max(slot) AS size
    FROM grids LEFT JOIN dates ON dates.series = grids.series AND "date" = day
    GROUP BY 1, 2, 3, 4
), rules AS MATERIALIZED (
    -- A rule must explain every date, or at least three that are more than half. At most half of its days may be empty.
    SELECT DISTINCT ON (series) series, is_monthly, step, origin
    FROM fits JOIN spans USING (series)
    WHERE (hits = total OR hits >= 3 AND 2 * hits > total) AND size <= 2 * total
    ORDER BY series, 2 * hits - size DESC, is_monthly = seems_monthly DESC, step, origin
), nearest AS MATERIALIZED (
    SELECT DISTINCT ON ("id") dates.*, coalesce(slot, place) AS slot, coalesce("date" = day, true) AS is_on_rule
    FROM dates LEFT JOIN (grids JOIN rules USING (series, is_monthly, step, origin)) USING (series)
    ORDER BY "id", abs("date" - day), slot
), slotted AS (
    -- A moved date takes the nearest slot that keeps the order.
    UPDATE "sessions" SET "seriesSlot" = ordered.slot
    FROM (SELECT "id", place + max(slot - place) OVER (PARTITION BY series ORDER BY place) AS slot FROM nearest) ordered
    WHERE "sessions"."id" = ordered."id"
    RETURNING "seriesId" AS series, "seriesSlot" AS slot,
        EXISTS (SELECT FROM "participants" WHERE "sessionId" = "sessions"."id" AND "playerId" = "ownerId" AND "status" = 'SEATED') AS owner_sits
), anchors AS (
    -- The anchor is the latest date that keeps to the rule at the usual time of day.
    SELECT DISTINCT ON (series) series, "startsAt", "timeZone", slot FROM nearest WHERE is_on_rule
    ORDER BY series, count(*) OVER (PARTITION BY series, "timeZone", time_of_day) DESC, place DESC
)
INSERT INTO "series" ("publicId", "ownerId", "ownerTakesSeat", "visibility", "inviteCode", "unit", "every", "monthlyOn", "timeZone", "anchorAt", "anchorSlot", "lastSlot")
SELECT series, owner, owner_sits, visibility,
    CASE WHEN visibility = 'PRIVATE' THEN replace(gen_random_uuid()::text, '-', '') END,
    CASE WHEN is_monthly THEN 'MONTH' WHEN step % 7 = 0 THEN 'WEEK' WHEN step > 0 THEN 'DAY' END::"repeat_unit",
    CASE WHEN NOT is_monthly AND step % 7 = 0 THEN step / 7 ELSE coalesce(step, 1) END,
    'DAY_OF_MONTH', "timeZone", "startsAt", anchors.slot, last_slot
FROM spans JOIN anchors USING (series) LEFT JOIN rules USING (series)
    JOIN (SELECT series, max(slot) AS last_slot, bool_or(owner_sits) AS owner_sits FROM slotted GROUP BY 1) ends USING (series)
ORDER BY first, series;

ALTER TABLE "sessions" ADD CONSTRAINT "sessions_seriesId_fkey" FOREIGN KEY ("seriesId") REFERENCES "series"("publicId") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_slot_fits_series" CHECK (("seriesId" IS NULL) = ("seriesSlot" IS NULL));
ALTER TABLE "sessions" DROP COLUMN "isMonthly";
