import { DAY, HOUR, MINUTE, plus, SECOND } from "../../common/clock.ts";
import { messageOf } from "../../common/errors.ts";
import { withDueJob } from "../core/jobs.ts";
import { perApp, type Services } from "../core/scope.ts";
import type { Delivery, Receiver } from "./receivers.ts";

const TIMEOUT = 10 * SECOND;
/** If the server dies while sending, the job is due again after this. */
const LEASE = MINUTE;
const MAX_ATTEMPTS = 12;

interface Failure {
  reason: string;
  /** The pause that the receiver asked for. */
  pause?: number | undefined;
  isFinal?: boolean;
}

/** The queues of receivers that are gone for good. A new address takes a restart, which also clears this. */
const stoppedQueuesOf = perApp(() => new Set<Receiver["queue"]>());

function backoff(attempts: number): number {
  return Math.min(5 * SECOND * 3 ** (attempts - 1), 6 * HOUR);
}

/** Sends one due webhook, outside any transaction, and returns whether there was one. */
export async function deliverNext(services: Services, receiver: Receiver): Promise<boolean> {
  const { db, clock, log } = services;
  const job = await withDueJob(services, receiver.queue, (tx, { id }) =>
    tx.job.update({
      where: { id },
      data: { runAt: plus(clock(), LEASE), attempts: { increment: 1 }, holdsQueue: false },
    }),
  );
  if (!job) return false;

  const where = { id: job.id };
  const stoppedQueues = stoppedQueuesOf(services);
  const failure = stoppedQueues.has(receiver.queue) ? null : await send(receiver, job.payload as Delivery, clock());
  if (failure?.isFinal) {
    stoppedQueues.add(receiver.queue);
    await db.client.job.deleteMany({ where });
    log.error({ queue: job.queue, reason: failure.reason }, "webhooks stopped: set a working address and restart");
  } else if (failure && job.attempts < MAX_ATTEMPTS) {
    const runAt = plus(clock(), failure.pause ?? backoff(job.attempts));
    await db.client.job.updateMany({ where, data: { runAt, holdsQueue: failure.pause !== undefined } });
    log.warn({ queue: job.queue, reason: failure.reason, retryAt: runAt }, "webhook failed");
  } else {
    await db.client.job.deleteMany({ where });
    if (failure) log.error({ queue: job.queue, reason: failure.reason }, "webhook given up");
  }
  return true;
}

async function send(receiver: Receiver, delivery: Delivery, now: Date): Promise<Failure | null> {
  try {
    const response = await fetch(receiver.url, {
      method: "POST",
      headers: { "content-type": "application/json", ...receiver.headers(delivery, now) },
      body: delivery.body,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const { status } = response;
    const reason = `status ${status}`;
    if (status === 429 || status === 503) return { reason, pause: await requestedPause(response, now) };
    await response.body?.cancel();
    return response.ok ? null : { reason, isFinal: receiver.finalStatuses.includes(status) };
  } catch (error) {
    return { reason: messageOf(error instanceof Error && error.cause ? error.cause : error) };
  }
}

/** `Retry-After` holds seconds or a date. Discord repeats it in the body, though not always in seconds. */
async function requestedPause(response: Response, now: Date): Promise<number | undefined> {
  const body = (await response.json().catch(() => null)) as { retry_after?: number } | null;
  const asked = response.headers.get("retry-after") ?? String(body?.retry_after);
  const pause = /^[\d.]+$/.test(asked) ? Number(asked) * SECOND : Date.parse(asked) - now.getTime();
  return Number.isNaN(pause) ? undefined : Math.min(Math.max(Math.ceil(pause), SECOND), DAY);
}
