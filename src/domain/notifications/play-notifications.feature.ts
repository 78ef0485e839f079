import { difference, without } from "es-toolkit";
import type { Transaction } from "../../db/database.ts";
import type { Session } from "../../db/generated/client.ts";
import type { DomainEvents } from "../core/events.ts";
import type { Feature, Services } from "../core/services.ts";
import { statusesIn } from "../sessions/participants.ts";
import { hasGame, hostIdsOf, isOver } from "../sessions/session-facts.ts";
import { notify } from "./notify.ts";
import { queueNews } from "./session-news.ts";

async function tellNamed(
  tx: Transaction,
  services: Services,
  { play, actor, memberIds }: DomainEvents["play.logged"],
  verb: string,
): Promise<void> {
  const game = await tx.game.findUniqueOrThrow({ where: { id: play.gameId } });
  const text = `${actor.username} ${verb} a play of “${game.name}” that you are in. Please check it.`;
  await notify(tx, services, without(memberIds, actor.id), {
    kind: "PLAY_LOGGED",
    text,
    playId: play.id,
    actorId: actor.id,
  });
}

async function tellLogger(
  tx: Transaction,
  services: Services,
  { play: { id: playId, gameId, loggedById }, actor }: DomainEvents["play.disowned"],
): Promise<void> {
  if (loggedById === null || loggedById === actor.id) return;
  const game = await tx.game.findUniqueOrThrow({ where: { id: gameId } });
  const text = `${actor.username} took their name off a play of “${game.name}” that you logged.`;
  await notify(tx, services, [loggedById], { kind: "PLAY_LOGGED", text, playId, actorId: actor.id });
}

/** Each player hears of a session once, and not at all if they are in it already. */
async function tellWanting(tx: Transaction, services: Services, session: Session, actorId: number): Promise<void> {
  if (session.visibility !== "PUBLIC" || !hasGame(session) || isOver(session, services.clock())) return;
  const wanting = await tx.shelfItem.findMany({
    where: { gameId: session.gameId, wants: true, player: { isSuspended: false } },
  });
  if (wanting.length === 0) return;
  const told = await tx.notification.findMany({ where: { sessionId: session.id, kind: "WANTED_GAME" } });
  const knowing = [
    actorId,
    ...hostIdsOf(session),
    ...(await statusesIn(tx, session.id)).keys(),
    ...told.map(({ playerId }) => playerId),
  ];
  queueNews(
    tx,
    services,
    difference(
      wanting.map(({ playerId }) => playerId),
      knowing,
    ),
    { topic: "wanted", session },
  );
}

export const playNotifications: Feature = {
  listeners: {
    "play.logged": (tx, event, services) => tellNamed(tx, services, event, "logged"),
    "play.corrected": (tx, event, services) => tellNamed(tx, services, event, "corrected"),
    "play.disowned": (tx, event, services) => tellLogger(tx, services, event),
    "plays.disowned"(tx, { loggerId, actor, count }, services) {
      const text = `${actor.username} took their name off ${count === 1 ? "a play" : `${count} plays`} that you logged.`;
      return notify(tx, services, [loggerId], { kind: "PLAY_LOGGED", text, actorId: actor.id });
    },
    "session.created": (tx, { session, actorId }, services) => tellWanting(tx, services, session, actorId),
    async "session.changed"(tx, { before, after, actorId }, services) {
      if (before.gameId !== after.gameId || before.visibility !== after.visibility)
        await tellWanting(tx, services, after, actorId);
    },
  },
};
