import { isNotNil } from "es-toolkit";
import type { Quest } from "../../db/generated/client.ts";
import type { QuestStep } from "../core/events.ts";
import type { Feature } from "../core/services.ts";
import { notify } from "./notify.ts";

const STEP_TEXTS: Record<QuestStep, (quest: Quest) => string> = {
  taken: () => "was taken",
  declined: () => "was declined, and is back on the board",
  handedIn: () => "was handed in, and waits for your review",
  rejected: () => "was not approved, and stays with its taker",
  released: () => "was put back on the board",
  takerDeleted: () => "is back on the board",
  finished: ({ reward }) => `is finished, for ${reward} points`,
  deleted: () => "was deleted",
};

/** Notifies a quest's author and taker of each step, except the one who made it. */
export const questNotifications: Feature = {
  listeners: {
    "quest.changed"(tx, { quest, step, takerId, actorId }, services) {
      const playerIds = [quest.authorId, takerId].filter(isNotNil).filter((id) => id !== actorId);
      const text = `The quest “${quest.name}” ${STEP_TEXTS[step](quest)}.`;
      return notify(tx, services, playerIds, { kind: "QUEST_UPDATED", text, questId: quest.id });
    },
  },
};
