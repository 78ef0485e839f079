import { difference, groupBy, uniq } from "es-toolkit";
import type { Session } from "../../db/generated/client.ts";
import { gatherUntilCommit } from "../core/gather.ts";
import type { Feature } from "../core/services.ts";
import { hasGame, hostIdsOf, isOver } from "../sessions/session-facts.ts";
import { queueNews } from "./session-news.ts";

/** Each player hears of a session once, and not at all if they are in it already. */
const notifyOfWantedGame = gatherUntilCommit<{ session: Session; actorId: number }>(async (tx, services, all) => {
  const offers = all.filter(
    ({ session }) => session.visibility === "PUBLIC" && hasGame(session) && !isOver(session, services.clock()),
  );
  if (offers.length === 0) return;
  const gameId = { in: uniq(offers.map(({ session }) => session.gameId)) };
  const wishes = await tx.shelfItem.findMany({ where: { gameId, wants: true, player: { isSuspended: false } } });
  if (wishes.length === 0) return;
  const where = { sessionId: { in: offers.map(({ session }) => session.id) } };
  const select = { sessionId: true, playerId: true };
  const told = await tx.notification.findMany({ where: { ...where, kind: "WANTED_GAME" }, select });
  const participants = await tx.participant.findMany({ where, select });
  const knowing = groupBy([...told, ...participants], ({ sessionId }) => sessionId ?? 0);

  for (const { session, actorId } of offers) {
    const wantingIds = wishes.filter((wish) => wish.gameId === session.gameId).map(({ playerId }) => playerId);
    const knowingIds = (knowing[session.id] ?? []).map(({ playerId }) => playerId);
    const playerIds = difference(wantingIds, [actorId, ...hostIdsOf(session), ...knowingIds]);
    queueNews(tx, services, playerIds, { topic: "wanted", session, actorId });
  }
});

export const wantedGameNotifications: Feature = {
  listeners: {
    "session.created": (tx, event, services) => notifyOfWantedGame(tx, services, event),
    "session.changed"(tx, { before, after: session, actorId }, services) {
      if (before.gameId !== session.gameId || before.visibility !== session.visibility)
        notifyOfWantedGame(tx, services, { session, actorId });
    },
  },
};
