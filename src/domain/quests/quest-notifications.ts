import { isNotNil } from "es-toolkit";
import type { Transaction } from "../../db/transaction.ts";
import type { EventOf } from "../core/events.ts";
import type { Listeners, NotificationKind } from "../core/feature.ts";
import type { Services } from "../core/services.ts";
import { notify } from "../notifications/notify.ts";
import type { QuestStep } from "./quests.events.ts";

type Step = QuestStep | "deleted";

const STEP_TEXTS: Record<Step, (reward: number) => string> = {
  taken: () => "was taken",
  declined: () => "was declined, and is back on the board",
  handedIn: () => "was handed in, and waits for your review",
  rejected: () => "was not approved, and stays with its taker",
  released: () => "was put back on the board",
  takerDeleted: () => "is back on the board",
  finished: (reward) => `is finished, for ${reward} points`,
  deleted: () => "was deleted",
};

export const QUEST_UPDATED: NotificationKind<{ name: string; step: Step; reward: number }> = {
  name: "QUEST_UPDATED",
  part: "QUESTS",
  description: "Someone else moved on a quest that they posted or hold.",
  word: ({ name, step, reward }) => `The quest “${name}” ${STEP_TEXTS[step](reward)}.`,
};

/** Notifies a quest's author and taker of each step, except the one who made it. No one makes that of a win. */
function notifyOfStep(
  tx: Transaction,
  {
    quest: { id, name, reward, authorId, proof },
    step,
    takerId,
    actor,
  }: Omit<EventOf<"quest.changed">, "step"> & { step: Step },
  services: Services,
): Promise<void> {
  const isWon = step === "finished" && (proof === "MATCH_WIN" || proof === "RECORDED_WIN");
  const playerIds = [authorId, takerId].filter(isNotNil).filter((playerId) => isWon || playerId !== actor?.id);
  return notify(tx, services, playerIds, {
    kind: QUEST_UPDATED,
    values: { name, step, reward },
    subject: { type: "Quest", id },
  });
}

export const questNotifications: Listeners = {
  "quest.changed": notifyOfStep,
  "quest.deleted": (tx, event, services) =>
    notifyOfStep(tx, { ...event, step: "deleted", takerId: event.quest.takerId }, services),
};
