-- What PostGraphile cannot derive from the tables. It is told who the viewer is, and checks no token.
CREATE SCHEMA IF NOT EXISTS peer;

CREATE OR REPLACE FUNCTION public.games_genres(g games) RETURNS SETOF genres LANGUAGE sql STABLE AS $$
  SELECT * FROM genres WHERE id = ANY(g."genreIds") ORDER BY "nameKey"
$$;
COMMENT ON FUNCTION public.games_genres IS '@behavior +list -connection';

CREATE OR REPLACE FUNCTION peer.search_games(part text, genre text) RETURNS SETOF games LANGUAGE sql STABLE AS $$
  SELECT * FROM games g WHERE "nameSearch" LIKE '%' || part || '%' AND "genreIds" && array(SELECT id FROM genres WHERE "nameKey" = genre)
  ORDER BY "nameSearch", id
$$;

CREATE OR REPLACE FUNCTION peer.coming_sessions(viewer int) RETURNS SETOF sessions LANGUAGE sql STABLE AS $$
  SELECT * FROM sessions WHERE "endsAt" > now() AND id IN (
    SELECT "sessionId" FROM participants WHERE "playerId" = viewer AND status = 'SEATED'
    UNION SELECT id FROM sessions WHERE "ownerId" = viewer)
  ORDER BY "startsAt", id
$$;

CREATE OR REPLACE FUNCTION peer.lock_place(wanted int, viewer int, OUT session sessions, OUT place participant_status) LANGUAGE plpgsql AS $$
DECLARE actor players;
BEGIN
  SELECT * INTO actor FROM players WHERE id = viewer FOR KEY SHARE;
  IF NOT FOUND OR actor."isSuspended" THEN RAISE 'UNAUTHENTICATED'; END IF;
  SELECT * INTO session FROM sessions WHERE id = wanted FOR NO KEY UPDATE;
  SELECT status INTO place FROM participants WHERE "sessionId" = wanted AND "playerId" = viewer;
  IF (session.visibility = 'PUBLIC' OR session."ownerId" = viewer OR actor.role = 'ADMIN' OR place <> 'REMOVED') IS NOT TRUE THEN
    RAISE 'NOT_FOUND';
  END IF;
END $$;
COMMENT ON FUNCTION peer.lock_place IS '@behavior -*';

CREATE OR REPLACE FUNCTION peer.join_session(wanted int, viewer int) RETURNS sessions LANGUAGE plpgsql AS $$
DECLARE locked record; session sessions;
BEGIN
  SELECT * INTO locked FROM peer.lock_place(wanted, viewer);
  session := locked.session;
  IF locked.place = 'REMOVED' THEN RAISE 'FORBIDDEN'; END IF;
  IF locked.place = 'SEATED' THEN RETURN session; END IF;
  IF session."endsAt" <= now() THEN RAISE 'CONFLICT'; END IF;
  IF session."playerCount" = session.capacity THEN RAISE 'SESSION_FULL'; END IF;
  INSERT INTO participants ("sessionId", "playerId", status) VALUES (wanted, viewer, 'SEATED')
  ON CONFLICT ("sessionId", "playerId") DO UPDATE SET status = excluded.status, position = excluded.position;
  session."playerCount" := session."playerCount" + 1;
  RETURN session;
END $$;

CREATE OR REPLACE FUNCTION peer.leave_session(wanted int, viewer int) RETURNS sessions LANGUAGE plpgsql AS $$
DECLARE locked record; session sessions; heir int;
BEGIN
  SELECT * INTO locked FROM peer.lock_place(wanted, viewer);
  session := locked.session;
  IF session."ownerId" = viewer AND locked.place IS DISTINCT FROM 'WAITING' THEN RAISE 'CONFLICT'; END IF;
  IF locked.place IS NULL OR locked.place = 'REMOVED' THEN RETURN session; END IF;
  DELETE FROM participants WHERE "sessionId" = wanted AND "playerId" = viewer;
  IF locked.place = 'WAITING' THEN RETURN session; END IF;
  SELECT "playerId" INTO heir FROM participants
  WHERE "sessionId" = wanted AND status = 'WAITING' AND session."endsAt" > now() ORDER BY position LIMIT 1;
  IF FOUND THEN
    UPDATE participants SET status = 'SEATED', position = DEFAULT WHERE "sessionId" = wanted AND "playerId" = heir;
    INSERT INTO notifications ("playerId", kind, text, "sessionId", "createdAt") VALUES (heir, 'SEATED', 'You have a seat.', wanted, now());
  ELSE
    session."playerCount" := session."playerCount" - 1;
  END IF;
  RETURN session;
END $$;
