import { onSeatChange } from "../../domain/sessions/seat-changes.ts";
import type { Feature } from "../../server/feature.ts";
import { announceSeat } from "./announce-seats.ts";
import { createDeliveryWorker } from "./deliver.ts";
import { receiversOf, WEBHOOK_QUEUES } from "./receivers.ts";
import { webhookListeners } from "./webhooks.listeners.ts";

export const webhooksFeature: Feature = {
  configure: ({ settings }) => ({
    listeners: [webhookListeners, settings.webhook?.sendsSeatEvents ? onSeatChange(announceSeat) : {}],
    workers: receiversOf(settings).map(createDeliveryWorker),
  }),
  async cleanUp(tx, { clock }) {
    for (const queue of Object.values(WEBHOOK_QUEUES)) await queue.dropAbandoned(tx, clock());
  },
};
