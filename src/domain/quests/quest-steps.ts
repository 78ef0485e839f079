import { conflict, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import type { Transaction } from "../../db/database.ts";
import { onViolation } from "../../db/failures.ts";
import type { Quest } from "../../db/generated/client.ts";
import { act, lockRow } from "../core/act.ts";
import type { Player } from "../core/player.ts";
import { actorOf, type Scope, type Services } from "../core/scope.ts";
import { notify } from "../notifications/notify.ts";
import { addEntry } from "../scores/ledger.ts";
import { canManageQuest } from "./quest-reads.ts";

/** A quest after a step, and the player who holds it or just did. */
export interface QuestOutcome {
  quest: Quest;
  player: Player;
}

export type ActiveQuest = Quest & { takerId: number };

export const UNTAKEN = { status: "AVAILABLE", takerId: null, takenAt: null, awaitsReview: false } as const;

const refuseSecondQuest = onViolation({
  quests_one_active_a_player: () => conflict("You hold a quest already. Finish or decline it first."),
});

function onQuest<Result>(
  scope: Scope,
  id: string,
  step: (tx: Transaction, actor: Player, quest: Quest) => Promise<Result>,
): Promise<Result> {
  return act(scope, async (tx, actor) => {
    const quest = await lockRow<Quest>(tx, "quests", parseId(id), "NO KEY UPDATE");
    if (!quest) throw notFound("quest");
    return step(tx, actor, quest);
  });
}

function refuseFinished(quest: Quest): void {
  if (quest.status === "FINISHED") throw conflict("This quest is finished.");
}

function requireActive(quest: Quest): asserts quest is ActiveQuest {
  refuseFinished(quest);
  if (quest.takerId === null) throw conflict("No one has taken this quest.");
}

function requireTaker(actor: Player, quest: Quest): asserts quest is ActiveQuest {
  requireActive(quest);
  if (quest.takerId !== actor.id) throw forbidden("Another player holds this quest.");
}

function requireManager(actor: Player, quest: Quest): void {
  if (!canManageQuest(actor, quest)) throw forbidden("Only the quest's author or an admin may do that.");
}

async function change(
  tx: Transaction,
  scope: Scope,
  active: ActiveQuest,
  data: Partial<Quest>,
  news: string,
): Promise<QuestOutcome> {
  const quest = await tx.quest.update({ where: { id: active.id }, data });
  await tellAbout(tx, scope, active, news, actorOf(scope).id);
  return { quest, player: await tx.player.findUniqueOrThrow({ where: { id: active.takerId } }) };
}

/** Tells a quest's author and taker what became of it, except the one who caused it. */
export function tellAbout(
  tx: Transaction,
  services: Services,
  quest: Quest,
  news: string,
  causeId: number | null,
): Promise<void> {
  const playerIds = [quest.authorId, quest.takerId].filter((id) => id !== causeId);
  return notify(tx, services, playerIds, {
    kind: "QUEST_UPDATED",
    text: `The quest “${quest.name}” ${news}.`,
    questId: quest.id,
  });
}

/** Finishes a locked quest and pays its taker. */
async function settle(
  tx: Transaction,
  services: Services,
  active: ActiveQuest,
  causeId: number | null,
): Promise<QuestOutcome> {
  const { id, takerId, reward, name } = active;
  const now = services.clock();
  await tellAbout(tx, services, active, `is finished, for ${reward} points`, causeId);
  const quest = await tx.quest.update({
    where: { id },
    data: { status: "FINISHED", awaitsReview: false, finishedAt: now },
  });
  const player = await addEntry(tx, {
    playerId: takerId,
    questId: id,
    points: reward,
    reason: `Quest: ${name}`,
    createdAt: now,
  });
  return { quest, player };
}

/** Settles the winners' quests that ask for a win of this game, and that they held when the match began. */
export async function settleByWin(
  tx: Transaction,
  services: Services,
  winnerIds: number[],
  match: { gameId: number; startedAt: Date },
): Promise<void> {
  const quests = await tx.$queryRaw<ActiveQuest[]>`
    SELECT * FROM quests WHERE "takerId" = ANY(${winnerIds}::int[]) AND status = 'ACTIVE' AND proof = 'MATCH_WIN'
      AND "gameId" = ${match.gameId} AND "takenAt" <= ${match.startedAt} ORDER BY id FOR NO KEY UPDATE`;
  for (const quest of quests) await settle(tx, services, quest, null);
}

export function takeQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return onQuest(scope, id, (tx, actor, quest) => {
    if (quest.authorId === actor.id) throw forbidden("You cannot take your own quest.");
    refuseFinished(quest);
    if (quest.status === "ACTIVE") throw conflict("This quest is taken.");
    const data = { status: "ACTIVE", takerId: actor.id, takenAt: scope.clock() } as const;
    return change(tx, scope, { ...quest, ...data }, data, "was taken").catch(refuseSecondQuest);
  });
}

export function declineQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return onQuest(scope, id, (tx, actor, quest) => {
    requireTaker(actor, quest);
    return change(tx, scope, quest, UNTAKEN, "was declined, and is back on the board");
  });
}

export function finishQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return onQuest(scope, id, (tx, actor, quest) => {
    requireTaker(actor, quest);
    if (quest.proof === "MATCH_WIN") throw conflict("Only winning a match of its game settles this quest.");
    if (quest.awaitsReview) throw conflict("This quest is waiting for its author's review.");
    if (quest.proof === "HONOR") return settle(tx, scope, quest, actor.id);
    return change(tx, scope, quest, { awaitsReview: true }, "was handed in, and waits for your review");
  });
}

export function reviewQuest(scope: Scope, id: string, approve: boolean): Promise<QuestOutcome> {
  return onQuest(scope, id, (tx, actor, quest) => {
    requireManager(actor, quest);
    requireActive(quest);
    if (quest.takerId === actor.id) throw forbidden("You cannot review a quest that you hold.");
    if (!quest.awaitsReview) throw conflict("This quest is not waiting for a review.");
    if (approve) return settle(tx, scope, quest, actor.id);
    return change(tx, scope, quest, { awaitsReview: false }, "was not approved, and stays with its taker");
  });
}

export function releaseQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return onQuest(scope, id, (tx, actor, quest) => {
    requireManager(actor, quest);
    requireActive(quest);
    return change(tx, scope, quest, UNTAKEN, "was put back on the board");
  });
}

export function deleteQuest(scope: Scope, id: string): Promise<number> {
  return onQuest(scope, id, async (tx, actor, quest) => {
    requireManager(actor, quest);
    refuseFinished(quest);
    await tellAbout(tx, scope, quest, "was deleted", actor.id);
    await tx.quest.delete({ where: { id: quest.id } });
    return quest.id;
  });
}
