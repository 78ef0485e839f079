import type { Quest } from "../../db/generated/client.ts";
import { byAnyone, byPlayer } from "../core/events.ts";

export type QuestStep = "taken" | "declined" | "handedIn" | "rejected" | "released" | "takerDeleted" | "finished";

export const questEvents = {
  "quest.posted": byPlayer<{ quest: Quest }>(),
  "quest.deleted": byPlayer<{ quest: Quest }>(),
  /** `takerId` is the player who holds the quest, or held it until this step. */
  "quest.changed": byAnyone<{ quest: Quest; step: QuestStep; takerId: number | null }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof questEvents> {}
}
