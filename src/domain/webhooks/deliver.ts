import { DAY, HOUR, MINUTE, SECOND } from "../../common/clock.ts";
import { handleUnderLease, QueuePause } from "../core/jobs.ts";
import type { Worker } from "../core/services.ts";
import type { Delivery, Receiver } from "./receivers.ts";

const TIMEOUT = 10 * SECOND;
const MAX_ATTEMPTS = 12;

export function createDeliveryWorker(receiver: Receiver): Worker {
  // A receiver that is gone for good is not called again until a restart, which a new address needs anyway.
  let isGone = false;
  return handleUnderLease(receiver.queue, {
    what: "webhook",
    interval: SECOND,
    lease: MINUTE,
    retryDelay: (attempts) => (attempts < MAX_ATTEMPTS ? Math.min(5 * SECOND * 3 ** (attempts - 1), 6 * HOUR) : null),
    async handle({ payload }, { clock, log }) {
      if (isGone) return;
      const response = await post(receiver, payload, clock());
      const { status } = response;
      const reason = `status ${status}`;
      if (status === 429 || status === 503) {
        const pause = await requestedPause(response, clock());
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
  return fetch(receiver.url, {
    method: "POST",
    headers: { "content-type": "application/json", ...receiver.headers(delivery, now) },
    body: delivery.body,
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT),
  }).catch((error: unknown) => {
    // The error itself says only "fetch failed".
    throw error instanceof Error && error.cause instanceof Error ? error.cause : error;
  });
}

/** `Retry-After` holds seconds or a date. Discord repeats it in the body, though not always in seconds. */
async function requestedPause(response: Response, now: Date): Promise<number | undefined> {
  const body = (await response.json().catch(() => null)) as { retry_after?: number } | null;
  const asked = response.headers.get("retry-after") ?? String(body?.retry_after);
  const pause = /^[\d.]+$/.test(asked) ? Number(asked) * SECOND : Date.parse(asked) - now.getTime();
  return Number.isNaN(pause) ? undefined : Math.min(Math.max(Math.ceil(pause), SECOND), DAY);
}
