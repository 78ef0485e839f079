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
  "a score equals its ledger": `players
    WHERE score <> (SELECT coalesce(sum(points), 0) FROM score_entries WHERE "playerId" = players.id)`,
  "a score equals its months": `players
    WHERE score <> (SELECT coalesce(sum(points), 0) FROM monthly_scores WHERE "playerId" = players.id)`,
  "a quest is paid exactly when it is finished": `quests
    WHERE (status = 'FINISHED') <> EXISTS (SELECT FROM score_entries WHERE "questId" = quests.id)`,
  "a match's turn equals its moves": `matches WHERE turn <> (SELECT count(*) FROM moves WHERE "matchId" = matches.id)`,
};
