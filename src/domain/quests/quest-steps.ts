import { conflict, forbidden, notFound } from "../../common/errors.ts";
import { parseId } from "../../common/id.ts";
import { onViolation } from "../../db/failures.ts";
import type { Quest } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Player } from "../core/player.ts";
import { recordEvent } from "../core/record-event.ts";
import type { Scope } from "../core/scope.ts";
import type { Services } from "../core/services.ts";
import { inPlayerTransaction, lockRow } from "../core/transactions.ts";
import { addScoreEntry } from "../scores/ledger.ts";
import { canManageQuest } from "./quest-reads.ts";
import type { QuestStep } from "./quests.events.ts";

/** Holds a quest after a step, and the player who holds it or held it until then. */
export interface QuestOutcome {
  quest: Quest;
  player: Player;
}

export type ActiveQuest = Quest & { takerId: number };

export const UNTAKEN = { status: "AVAILABLE", takerId: null, takenAt: null, awaitsReview: false } as const;

const refuseSecondQuest = onViolation({
  quests_one_active_a_player: () => conflict("HOLDS_QUEST", "You hold a quest already. Finish or decline it first."),
});

function inQuestTransaction<Result>(
  scope: Scope,
  id: string,
  step: (tx: Transaction, actor: Player, quest: Quest) => Promise<Result>,
): Promise<Result> {
  return inPlayerTransaction(scope, async (tx, actor) => {
    const quest = await lockRow(tx, "quests", parseId("Quest", id), "NO KEY UPDATE");
    if (!quest) throw notFound("quest");
    return step(tx, actor, quest);
  });
}

function refuseFinished(quest: Quest): void {
  if (quest.status === "FINISHED") throw conflict("QUEST_FINISHED", "This quest is finished.");
}

function requireActive(quest: Quest): asserts quest is ActiveQuest {
  refuseFinished(quest);
  if (quest.takerId === null) throw conflict("QUEST_NOT_TAKEN", "No one has taken this quest.");
}

function requireTaker(actor: Player, quest: Quest): asserts quest is ActiveQuest {
  requireActive(quest);
  if (quest.takerId !== actor.id) throw forbidden("NOT_TAKER", "Another player holds this quest.");
}

function requireManager(actor: Player, quest: Quest): void {
  if (!canManageQuest(actor, quest)) throw forbidden("NOT_AUTHOR", "Only the quest's author or an admin may do that.");
}

async function changeQuest(
  tx: Transaction,
  scope: Scope,
  { id, takerId }: ActiveQuest,
  data: Partial<Quest>,
  step: QuestStep,
): Promise<QuestOutcome> {
  const quest = await tx.quest.update({ where: { id }, data });
  await recordEvent(tx, scope, "quest.changed", { quest, step, takerId });
  return { quest, player: await tx.player.findUniqueOrThrow({ where: { id: takerId } }) };
}

/** Lock the quest's row before calling this. */
export async function finishAndPay(
  tx: Transaction,
  services: Services,
  { id, takerId, reward, name }: ActiveQuest,
): Promise<QuestOutcome> {
  const data = { status: "FINISHED", awaitsReview: false, finishedAt: services.clock() } as const;
  const quest = await tx.quest.update({ where: { id }, data });
  await recordEvent(tx, services, "quest.changed", { quest, step: "finished", takerId });
  const player = await addScoreEntry(tx, services, {
    playerId: takerId,
    questId: id,
    points: reward,
    reason: `Quest: ${name}`,
  });
  return { quest, player };
}

export function takeQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return inQuestTransaction(scope, id, (tx, actor, quest) => {
    if (quest.authorId === actor.id) throw forbidden("OWN_QUEST", "You cannot take your own quest.");
    refuseFinished(quest);
    if (quest.status === "ACTIVE") throw conflict("QUEST_TAKEN", "This quest is taken.");
    const data = { status: "ACTIVE", takerId: actor.id, takenAt: scope.clock() } as const;
    return changeQuest(tx, scope, { ...quest, ...data }, data, "taken").catch(refuseSecondQuest);
  });
}

export function declineQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return inQuestTransaction(scope, id, (tx, actor, quest) => {
    requireTaker(actor, quest);
    return changeQuest(tx, scope, quest, UNTAKEN, "declined");
  });
}

export function finishQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return inQuestTransaction(scope, id, (tx, actor, quest) => {
    requireTaker(actor, quest);
    if (quest.proof === "MATCH_WIN")
      throw conflict("NEEDS_WIN", "Only winning a match of its game settles this quest.");
    if (quest.proof === "RECORDED_WIN")
      throw conflict("NEEDS_WIN", "Only a confirmed win of its game settles this quest. Log the play.");
    if (quest.awaitsReview) throw conflict("AWAITS_REVIEW", "This quest is waiting for its author's review.");
    if (quest.proof === "HONOR") return finishAndPay(tx, scope, quest);
    return changeQuest(tx, scope, quest, { awaitsReview: true }, "handedIn");
  });
}

export function reviewQuest(scope: Scope, id: string, approve: boolean): Promise<QuestOutcome> {
  return inQuestTransaction(scope, id, (tx, actor, quest) => {
    requireManager(actor, quest);
    requireActive(quest);
    if (quest.takerId === actor.id) throw forbidden("OWN_QUEST", "You cannot review a quest that you hold.");
    if (!quest.awaitsReview) throw conflict("NOT_HANDED_IN", "This quest is not waiting for a review.");
    if (approve) return finishAndPay(tx, scope, quest);
    return changeQuest(tx, scope, quest, { awaitsReview: false }, "rejected");
  });
}

export function releaseQuest(scope: Scope, id: string): Promise<QuestOutcome> {
  return inQuestTransaction(scope, id, (tx, actor, quest) => {
    requireManager(actor, quest);
    requireActive(quest);
    return changeQuest(tx, scope, quest, UNTAKEN, "released");
  });
}

export function deleteQuest(scope: Scope, id: string): Promise<number> {
  return inQuestTransaction(scope, id, async (tx, actor, quest) => {
    requireManager(actor, quest);
    refuseFinished(quest);
    await recordEvent(tx, scope, "quest.deleted", { quest });
    await tx.quest.delete({ where: { id: quest.id } });
    return quest.id;
  });
}
