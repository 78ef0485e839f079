-- A statement that waits for a session's lock reads other tables as they were before it waited. A volatile function
-- reads them as they are now, so one statement can take the lock and read what it guards.
CREATE FUNCTION statuses_now(session_id integer, series_id text, player_id integer, OUT "inSession" participant_status, OUT "inSeries" series_status)
LANGUAGE plpgsql VOLATILE AS $$
BEGIN
    SELECT "status" INTO "inSession" FROM "participants" WHERE "sessionId" = session_id AND "playerId" = player_id;
    IF series_id IS NOT NULL THEN
        SELECT "status" INTO "inSeries" FROM "series_members" JOIN "series" ON "series"."id" = "seriesId"
        WHERE "publicId" = series_id AND "playerId" = player_id;
    END IF;
END $$;

-- Triggers count the seats at the end of a statement, so only a function can return the count with the change.
CREATE FUNCTION set_status(session_id integer, player_ids integer[], new_status participant_status) RETURNS SETOF "sessions"
LANGUAGE plpgsql VOLATILE ROWS 1 AS $$
DECLARE
    player_id integer;
BEGIN
    FOREACH player_id IN ARRAY player_ids LOOP
        DELETE FROM "participants" WHERE "sessionId" = session_id AND "playerId" = player_id;
        IF new_status IS NOT NULL THEN
            INSERT INTO "participants" ("sessionId", "playerId", "status") VALUES (session_id, player_id, new_status);
        END IF;
    END LOOP;
    RETURN QUERY SELECT * FROM "sessions" WHERE "id" = session_id;
END $$;
