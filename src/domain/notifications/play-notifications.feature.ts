import { without } from "es-toolkit";
import type { Transaction } from "../../db/transaction.ts";
import type { DomainEvents } from "../core/events.ts";
import type { Feature, Services } from "../core/services.ts";
import { notify } from "./notify.ts";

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

export const playNotifications: Feature = {
  listeners: {
    "play.logged": (tx, event, services) => tellNamed(tx, services, event, "logged"),
    "play.corrected": (tx, event, services) => tellNamed(tx, services, event, "corrected"),
    "play.disowned": (tx, event, services) => tellLogger(tx, services, event),
    "plays.disowned"(tx, { loggerId, actor, count }, services) {
      const text = `${actor.username} took their name off ${count === 1 ? "a play" : `${count} plays`} that you logged.`;
      return notify(tx, services, [loggerId], { kind: "PLAY_LOGGED", text, actorId: actor.id });
    },
  },
};
