ALTER TABLE "sessions" ADD COLUMN "isMonthly" BOOLEAN NOT NULL DEFAULT false;

-- An earlier series counts as monthly if most of its dates share a day of the month. Dates at equal distances
-- must all share it, since 1 February, 1 March and 29 March are four weeks apart.
WITH dates AS (
    SELECT "seriesId",
        "date" - lag("date") OVER (PARTITION BY "seriesId" ORDER BY "startsAt") AS gap,
        count(*) OVER (PARTITION BY "seriesId", extract(day FROM "date")) AS on_same_day
    FROM "sessions" WHERE "seriesId" IS NOT NULL
)
UPDATE "sessions" SET "isMonthly" = true WHERE "seriesId" IN (
    SELECT "seriesId" FROM dates GROUP BY 1
    HAVING count(*) > 1 AND max(gap) >= 28
        AND (max(on_same_day) = count(*) OR 2 * max(on_same_day) > count(*) AND min(gap) < max(gap))
);
