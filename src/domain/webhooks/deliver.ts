import { DAY, HOUR, MINUTE, plus, SECOND } from "../../common/clock.ts";
import { messageOf } from "../../common/errors.ts";
import { VERSION } from "../../common/package.ts";
import { withDueJob } from "../core/jobs.ts";
import type { Services } from "../core/scope.ts";
import type { Delivery, Receiver } from "./receivers.ts";

const TIMEOUT = 10 * SECOND;
/** If the server dies while sending, the job is due again after this. */
const LEASE = MINUTE;
const MAX_ATTEMPTS = 12;

interface Failure {
  reason: string;
  /** The pause that the receiver asked for. */
  pause?: number | undefined;
}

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
  const failure = await send(receiver, job.payload as Delivery, clock());
  if (failure && job.attempts < MAX_ATTEMPTS) {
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
      headers: {
        "content-type": "application/json",
        "user-agent": `Guildhall/${VERSION}`,
        ...receiver.headers(delivery, now),
      },
      body: delivery.body,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    if (response.status === 429) return { reason: "status 429", pause: await requestedPause(response, now) };
    await response.body?.cancel();
    return response.ok ? null : { reason: `status ${response.status}` };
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
