import { difference, groupBy, uniq } from "es-toolkit";
import type { Session } from "../../db/generated/client.ts";
import type { Listeners } from "../core/feature.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import type { Player } from "../core/player.ts";
import { queueNewsForOthers } from "../sessions/news/queue-news.ts";
import { hasGame, hostIdsOf, isOver } from "../sessions/session-facts.ts";

/** Each player hears of a session once, and not at all if they are in it already. */
const notifyOfWantedGame = gatherUntilCommit<{ session: Session; actor: Player }>(async (tx, services, all) => {
  const offers = all.filter(
    ({ session }) => session.visibility === "PUBLIC" && hasGame(session) && !isOver(session, services.clock()),
  );
  if (offers.length === 0) return;
  const gameId = { in: uniq(offers.flatMap(({ session }) => session.gameId ?? [])) };
  const wishes = await tx.shelfItem.findMany({ where: { gameId, wants: true, player: { isSuspended: false } } });
  if (wishes.length === 0) return;
  const ids = { in: offers.map(({ session }) => session.id) };
  const told = await tx.notification.findMany({
    where: { subjectId: ids, kind: "WANTED_GAME" },
    select: { subjectId: true, playerId: true },
  });
  const participants = await tx.participant.findMany({
    where: { sessionId: ids },
    select: { sessionId: true, playerId: true },
  });
  const knowing = groupBy([...told, ...participants], (row) =>
    String("sessionId" in row ? row.sessionId : row.subjectId),
  );
  for (const { session, actor } of offers) {
    const wantingIds = wishes.filter((wish) => wish.gameId === session.gameId).map(({ playerId }) => playerId);
    const knowingIds = (knowing[session.id] ?? []).map(({ playerId }) => playerId);
    const playerIds = difference(wantingIds, [...hostIdsOf(session), ...knowingIds]);
    queueNewsForOthers(tx, services, playerIds, actor, { topic: "wanted", session });
  }
});

export const wantedGameNotifications: Listeners = {
  "session.created": (tx, event, services) => notifyOfWantedGame(tx, services, event),
  "session.changed"(tx, { before, after: session, actor }, services) {
    if (before.gameId !== session.gameId || before.visibility !== session.visibility)
      notifyOfWantedGame(tx, services, { session, actor });
  },
};
