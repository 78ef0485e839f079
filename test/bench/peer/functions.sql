-- These are the rules that PostGraphile cannot derive from the tables. The floor calls them too.
CREATE SCHEMA IF NOT EXISTS peer;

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

CREATE OR REPLACE FUNCTION peer.lock_place(wanted int, viewer int, code text,
  OUT session sessions, OUT place participant_status, OUT is_open_to_viewer boolean) LANGUAGE plpgsql AS $$
DECLARE actor players;
BEGIN
  SELECT * INTO actor FROM players WHERE id = viewer FOR KEY SHARE;
  IF NOT FOUND OR actor."isSuspended" THEN RAISE 'UNAUTHENTICATED'; END IF;
  SELECT * INTO session FROM sessions WHERE id = wanted FOR NO KEY UPDATE;
  SELECT status INTO place FROM participants WHERE "sessionId" = wanted AND "playerId" = viewer;
  is_open_to_viewer := session.visibility = 'PUBLIC' OR session."ownerId" = viewer OR actor.role = 'ADMIN';
  IF (is_open_to_viewer OR place <> 'REMOVED' OR session."inviteCode" = code) IS NOT TRUE THEN RAISE 'NOT_FOUND'; END IF;
  IF session."endsAt" <= now() THEN RAISE 'CONFLICT'; END IF;
END $$;

CREATE OR REPLACE FUNCTION peer.join_waitlist(wanted int, viewer int, code text) RETURNS sessions LANGUAGE plpgsql AS $$
DECLARE locked record; session sessions;
BEGIN
  SELECT * INTO locked FROM peer.lock_place(wanted, viewer, code);
  session := locked.session;
  IF locked.place = 'REMOVED' THEN RAISE 'FORBIDDEN'; END IF;
  IF locked.place IS NOT NULL THEN RETURN session; END IF;
  IF session."playerCount" < session.capacity THEN
    INSERT INTO participants ("sessionId", "playerId", status) VALUES (wanted, viewer, 'SEATED');
    session."playerCount" := session."playerCount" + 1;
  ELSIF (SELECT count(*) FROM participants WHERE "sessionId" = wanted AND status = 'WAITING') < 1000 THEN
    INSERT INTO participants ("sessionId", "playerId", status) VALUES (wanted, viewer, 'WAITING');
  ELSE
    RAISE 'SESSION_FULL';
  END IF;
  RETURN session;
END $$;

CREATE OR REPLACE FUNCTION peer.leave_session(wanted int, viewer int) RETURNS sessions LANGUAGE plpgsql AS $$
DECLARE locked record; session sessions; heir int;
BEGIN
  SELECT * INTO locked FROM peer.lock_place(wanted, viewer, NULL);
  session := locked.session;
  IF session."ownerId" = viewer AND locked.place IS DISTINCT FROM 'WAITING' THEN RAISE 'CONFLICT'; END IF;
  IF locked.place IS NULL OR locked.place = 'REMOVED' THEN RETURN session; END IF;
  DELETE FROM participants WHERE "sessionId" = wanted AND "playerId" = viewer;
  IF locked.place = 'SEATED' THEN
    SELECT "playerId" INTO heir FROM participants WHERE "sessionId" = wanted AND status = 'WAITING' ORDER BY position LIMIT 1;
    IF FOUND THEN
      UPDATE participants SET status = 'SEATED', position = DEFAULT WHERE "sessionId" = wanted AND "playerId" = heir;
      INSERT INTO notifications ("playerId", kind, text, "subjectType", "subjectId", "createdAt") VALUES (heir, 'SEATED', 'You have a seat.', 'Session', wanted, now());
    ELSE
      session."playerCount" := session."playerCount" - 1;
    END IF;
  END IF;
  RETURN CASE WHEN locked.is_open_to_viewer THEN session END;
END $$;

-- These take the viewer as an argument, so only the plans in server.js may call them.
COMMENT ON FUNCTION peer.lock_place IS '@behavior -*';
COMMENT ON FUNCTION peer.coming_sessions IS '@behavior -queryField';
COMMENT ON FUNCTION peer.join_waitlist IS '@behavior -mutationField';
COMMENT ON FUNCTION peer.leave_session IS '@behavior -mutationField';
