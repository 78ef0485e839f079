const participants = (status) =>
  `(SELECT count(*) FROM participants WHERE "sessionId" = sessions.id AND status = '${status}')`;

const SEATS = `${participants("SEATED")} + (SELECT count(*) FROM guests WHERE "sessionId" = sessions.id)`;

/** For each, the rows that break it. */
export const INVARIANTS = {
  "a seat count equals its rows": `sessions WHERE "playerCount" <> ${SEATS}`,
  "seats fit the capacity": `sessions WHERE ${SEATS} > capacity`,
  "no seat is free while someone waits": `sessions
    WHERE "playerCount" < capacity AND NOT "isCancelled" AND ${participants("WAITING")} > 0`,
  "a guest's member is seated": `guests JOIN participants USING ("sessionId", "playerId") WHERE status <> 'SEATED'`,
  "a table's count equals its rows": `tables WHERE "playerCount" <> (SELECT count(*) FROM table_seats WHERE "tableId" = tables.id)`,
  "a session counts its tables": `sessions WHERE "tableCount" <> (SELECT count(*) FROM tables WHERE "sessionId" = sessions.id)`,
  "whoever is at a table is seated": `table_seats JOIN participants USING ("sessionId", "playerId") WHERE status <> 'SEATED'`,
  "no one is at two tables at once": `tables WHERE EXISTS (
    SELECT FROM table_seats seat JOIN table_seats twin USING ("sessionId", "playerId") JOIN tables other ON other.id = twin."tableId"
    WHERE seat."tableId" = tables.id AND twin.id <> seat.id AND twin."guestId" IS NOT DISTINCT FROM seat."guestId"
      AND int4range(tables."startOffset", tables."endOffset") && int4range(other."startOffset", other."endOffset"))`,
  "a score equals its ledger": `players
    WHERE score <> (SELECT coalesce(sum(points), 0) FROM score_entries WHERE "playerId" = players.id)`,
  "a score equals its months": `players
    WHERE score <> (SELECT coalesce(sum(points), 0) FROM monthly_scores WHERE "playerId" = players.id)`,
  "a quest is paid exactly when it is finished": `quests
    WHERE (status = 'FINISHED') <> EXISTS (SELECT FROM score_entries WHERE "questId" = quests.id)`,
  "a match's turn equals its moves": `matches WHERE turn <> (SELECT count(*) FROM moves WHERE "matchId" = matches.id)`,
};
