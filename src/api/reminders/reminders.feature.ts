import { reminderEvents } from "../../domain/reminders/reminders.events.ts";
import { reminderListeners, reminderWorker } from "../../domain/reminders/reminders.ts";
import type { Feature } from "../../server/feature.ts";

export const remindersFeature: Feature = {
  events: reminderEvents,
  listeners: reminderListeners,
  workers: [reminderWorker],
};
