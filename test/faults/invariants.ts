const participants = (status) =>
  `(SELECT count(*) FROM participants WHERE "sessionId" = sessions.id AND status = '${status}')`;

/** For each, the rows that break it. */
export const INVARIANTS = {
  "a seat count equals its rows": `sessions WHERE "playerCount" <> ${participants("SEATED")}`,
  "seats fit the capacity": `sessions WHERE ${participants("SEATED")} > capacity`,
  "no seat is free while someone waits": `sessions WHERE "playerCount" < capacity AND ${participants("WAITING")} > 0`,
  "a score equals its ledger": `players
    WHERE score <> (SELECT coalesce(sum(points), 0) FROM score_entries WHERE "playerId" = players.id)`,
  "a score equals its months": `players
    WHERE score <> (SELECT coalesce(sum(points), 0) FROM monthly_scores WHERE "playerId" = players.id)`,
  "a quest is paid exactly when it is finished": `quests
    WHERE (status = 'FINISHED') <> EXISTS (SELECT FROM score_entries WHERE "questId" = quests.id)`,
  "a match's turn equals its moves": `matches WHERE turn <> (SELECT count(*) FROM moves WHERE "matchId" = matches.id)`,
};
