import { HOUR, MINUTE, SECOND } from "../../common/clock.ts";
import { requestedPause, sendRequest } from "../../common/http.ts";
import type { Worker } from "../../domain/core/feature.ts";
import { backOff, handleUnderLease, QueuePause } from "../../domain/core/jobs.ts";
import type { Delivery, Receiver } from "./receivers.ts";

export function createDeliveryWorker(receiver: Receiver): Worker {
  // A receiver that is gone for good is not called again until a restart, which a new address needs anyway.
  let isGone = false;
  return handleUnderLease(receiver.queue, {
    what: "webhook",
    interval: SECOND,
    lease: MINUTE,
    retryDelay: backOff({ longest: 6 * HOUR, maxAttempts: 12 }),
    async handle({ payload }, { clock, log }) {
      if (isGone) return;
      const response = await post(receiver, payload, clock());
      const { status } = response;
      const reason = `status ${status}`;
      if (status === 429 || status === 503) {
        const pause = requestedPause(response.headers, await response.json().catch(() => null), clock());
        throw pause === undefined ? new Error(reason) : new QueuePause(reason, pause);
      }
      await response.body?.cancel();
      isGone = receiver.finalStatuses.includes(status);
      if (isGone)
        log.error({ queue: receiver.queue.name, reason }, "webhooks stopped: set a working address and restart");
      else if (!response.ok) throw new Error(reason);
    },
  });
}

function post(receiver: Receiver, delivery: Delivery, now: Date): Promise<Response> {
  const headers = { "content-type": "application/json", ...receiver.headers(delivery, now) };
  return sendRequest(receiver.url, { method: "POST", headers, body: delivery.body });
}
