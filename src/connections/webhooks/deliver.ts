import { HOUR, MINUTE, SECOND } from "../../common/clock.ts";
import { requestedPause, sendRequest } from "../../common/http.ts";
import type { Worker } from "../../domain/core/feature.ts";
import { backOff, handleUnderLease, QueuePause } from "../../domain/core/jobs.ts";
import { noteOutcome } from "../../domain/core/outside-services.ts";
import type { Delivery, Receiver } from "./receivers.ts";
import { AddressGone } from "./webhook-status.ts";

export function createDeliveryWorker(receiver: Receiver): Worker {
  // A receiver that is gone for good is not called again until a restart, which a new address needs anyway.
  let isGone = false;
  return handleUnderLease(receiver.queue, {
    what: "webhook",
    interval: SECOND,
    lease: MINUTE,
    retryDelay: backOff({ longest: 6 * HOUR, maxAttempts: 12 }),
    async handle({ payload }, services) {
      if (isGone) return;
      await noteOutcome(services, receiver.service, () => post(receiver, payload, services.clock())).catch(
        (error: unknown) => {
          if (!(error instanceof AddressGone)) throw error;
          isGone = true;
          services.log.error(
            { queue: receiver.queue.name, reason: error.message },
            "webhooks stopped: set a working address and restart",
          );
        },
      );
    },
  });
}

async function post(receiver: Receiver, delivery: Delivery, now: Date): Promise<void> {
  const headers = { "content-type": "application/json", ...receiver.headers(delivery, now) };
  const response = await sendRequest(receiver.url, { method: "POST", headers, body: delivery.body });
  const { status } = response;
  const reason = `status ${status}`;
  if (status === 429 || status === 503) {
    const pause = requestedPause(response.headers, await response.json().catch(() => null), now);
    throw pause === undefined ? new Error(reason) : new QueuePause(reason, pause);
  }
  await response.body?.cancel();
  if (!response.ok) throw receiver.finalStatuses.includes(status) ? new AddressGone(reason) : new Error(reason);
}
