import { isNotNil } from "es-toolkit";
import type { Listeners, NotificationKind } from "../core/feature.ts";
import { notify } from "../notifications/notify.ts";
import type { QuestStep } from "./quests.events.ts";

const STEP_TEXTS: Record<QuestStep, (reward: number) => string> = {
  taken: () => "was taken",
  declined: () => "was declined, and is back on the board",
  handedIn: () => "was handed in, and waits for your review",
  rejected: () => "was not approved, and stays with its taker",
  released: () => "was put back on the board",
  takerDeleted: () => "is back on the board",
  finished: (reward) => `is finished, for ${reward} points`,
  deleted: () => "was deleted",
};

export const QUEST_UPDATED: NotificationKind<{ name: string; step: QuestStep; reward: number }> = {
  name: "QUEST_UPDATED",
  description: "Someone else moved on a quest that they posted or hold.",
  word: ({ name, step, reward }) => `The quest “${name}” ${STEP_TEXTS[step](reward)}.`,
};

/** Notifies a quest's author and taker of each step, except the one who made it. No one makes that of a win. */
export const questNotifications: Listeners = {
  "quest.changed"(tx, { quest: { id, name, reward, authorId, proof }, step, takerId, actor }, services) {
    const isWon = step === "finished" && (proof === "MATCH_WIN" || proof === "RECORDED_WIN");
    const playerIds = [authorId, takerId].filter(isNotNil).filter((playerId) => isWon || playerId !== actor?.id);
    return notify(tx, services, playerIds, {
      kind: QUEST_UPDATED,
      values: { name, step, reward },
      subject: { type: "Quest", id },
    });
  },
};
