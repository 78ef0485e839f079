import { onSeatChange } from "../../domain/sessions/seat-changes.ts";
import type { Feature } from "../../server/feature.ts";
import { announcedTypesOf, changeAnnouncements } from "./announce-changes.ts";
import { announceSeat } from "./announce-seats.ts";
import { createDeliveryWorker } from "./deliver.ts";
import { receiversOf, WEBHOOK_QUEUES } from "./receivers.ts";
import { DISCORD_WEBHOOK, JSON_WEBHOOK } from "./webhook-status.ts";
import { webhookListeners } from "./webhooks.listeners.ts";

export const webhooksFeature: Feature = {
  outsideServices: [DISCORD_WEBHOOK, JSON_WEBHOOK],
  configure: ({ settings }) => ({
    listeners: [
      webhookListeners,
      changeAnnouncements,
      settings.webhook?.sendsSeatEvents ? onSeatChange(announceSeat) : {},
    ],
    workers: receiversOf(settings).map(createDeliveryWorker),
  }),
  // This refuses a type that does not exist at the start, and not at the first change.
  prepare: (services) => Promise.resolve(announcedTypesOf(services)),
  async cleanUp(tx, { clock }) {
    for (const queue of Object.values(WEBHOOK_QUEUES)) await queue.dropAbandoned(tx, clock());
  },
};
