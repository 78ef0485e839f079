import { DAY, plus, SECOND } from "../../common/clock.ts";
import { messageOf } from "../../common/errors.ts";
import { isOutage } from "../../db/failures.ts";
import type { Job, Prisma } from "../../db/generated/client.ts";
import type { Query } from "../../db/sql.ts";
import { queryIn, writeAtCommit, type Transaction } from "../../db/transaction.ts";
import type { Worker } from "./feature.ts";
import { insertRows } from "./insert-rows.sql.ts";
import { deleteJobsOfSessions, lockQueue, selectAndLockDueJob } from "./jobs.sql.ts";
import type { Services } from "./services.ts";

interface NewJob<Payload> {
  payload: Payload;
  runAt: Date;
  /** The job is deleted with this session. */
  sessionId?: number | null;
  /** Nothing in the queue runs before this job is due. */
  holdsQueue?: boolean;
  /** With `isByPriority`, a higher one goes first. */
  priority?: number;
}

/** Stores typed jobs for any server to run later. The queue's name is stored with them, so never change it. */
export class JobQueue<Payload extends Prisma.InputJsonObject> {
  constructor(readonly name: string) {}

  /** The jobs are stored with the transaction's change. */
  async add(tx: Transaction, ...jobs: NewJob<Payload>[]): Promise<void> {
    if (jobs.length > 0) await queryIn(tx, this.insert(jobs));
  }

  /** Does the same with no statement of its own. Nothing else in the transaction sees these jobs. */
  addAtCommit(tx: Transaction, ...jobs: NewJob<Payload>[]): void {
    if (jobs.length > 0) writeAtCommit(tx, this.insert(jobs));
  }

  private insert(jobs: NewJob<Payload>[]): Query<unknown> {
    const rows = jobs.map(({ payload, runAt, sessionId = null, holdsQueue = false, priority = 0 }) => {
      return { queue: this.name, payload: payload as Job["payload"], runAt, sessionId, holdsQueue, priority };
    });
    return insertRows("jobs", rows);
  }

  /** Finds this queue's jobs by a field of their payload. */
  having(field: string, equals: number): Prisma.JobWhereInput {
    return { queue: this.name, payload: { path: [field], equals } };
  }

  /** A handler that is about to read the latest state calls this, since it does the work of these jobs too. */
  async dropWaiting(tx: Transaction, field: keyof Payload & string, equals: number): Promise<void> {
    await tx.job.deleteMany({ where: { ...this.having(field, equals), attempts: 0 } });
  }

  /** A handler calls this to do these sessions' other jobs along with its own. Such handlers take turns. */
  async takeOfSessions(tx: Transaction, sessionIds: number[]): Promise<DueJob<Payload>[]> {
    await queryIn(tx, lockQueue(this.name));
    return (await queryIn(tx, deleteJobsOfSessions(this.name, sessionIds))).map((job) => this.read(job));
  }

  /** Only `add` writes to this queue, so a stored payload has its type. */
  read({ id, sessionId, payload }: Job): DueJob<Payload> {
    return { id, sessionId, payload: payload as unknown as Payload };
  }

  /** No delivery is tried for a week, so an older job belongs to a receiver that is no longer set. */
  async dropAbandoned(tx: Transaction, now: Date): Promise<void> {
    await tx.job.deleteMany({ where: { queue: this.name, runAt: { lt: plus(now, -7 * DAY) } } });
  }

  async cancelForSession(tx: Transaction, sessionId: number): Promise<void> {
    await tx.job.deleteMany({ where: { queue: this.name, sessionId } });
  }
}

/** A handler throws this to hold back its whole queue, as when a receiver asks for a pause. */
export class QueuePause extends Error {
  constructor(
    reason: string,
    readonly milliseconds: number,
  ) {
    super(reason);
  }
}

/** A handler throws this when its job must wait. Nothing has failed, so it does not count as an attempt. */
export class Postponement extends Error {
  constructor(readonly until: Date) {
    super("postponed");
  }
}

interface JobRules {
  /** The log calls the job by this name. */
  what: string;
  /** An empty queue is checked again after this many milliseconds. */
  interval: number;
  /** Returns the milliseconds until the next attempt, given how many have failed, or null to give up. */
  retryDelay: (attempts: number) => number | null;
}

/** Tries again after five seconds, and then after three times as long each time. */
export function backOff({ longest, maxAttempts }: { longest: number; maxAttempts: number }): JobRules["retryDelay"] {
  return (attempts) => (attempts < maxAttempts ? Math.min(5 * SECOND * 3 ** (attempts - 1), longest) : null);
}

export type DueJob<Payload> = Pick<Job, "id" | "sessionId"> & { payload: Payload };

/**
 * Use this for jobs that touch only the database. The job is deleted in the handler's transaction, so it runs exactly
 * once.
 */
export function handleInTransaction<Payload extends Prisma.InputJsonObject>(
  queue: JobQueue<Payload>,
  rules: JobRules & { handle(tx: Transaction, job: DueJob<Payload>, services: Services): Promise<void> },
): Worker {
  async function run(services: Services): Promise<boolean> {
    let job: Job | undefined;
    try {
      await services.db.transaction(async (tx) => {
        [job] = await queryIn(tx, selectAndLockDueJob(queue.name, services.clock()));
        if (!job) return;
        await tx.job.deleteMany({ where: { id: job.id } });
        await rules.handle(tx, queue.read(job), services);
      });
    } catch (error) {
      // An outage is no fault of the job, and does not count as an attempt.
      if (!job || isOutage(error)) throw error;
      await retryOrGiveUp(services, rules, { ...job, attempts: job.attempts + 1 }, error);
    }
    return job !== undefined;
  }
  return { interval: rules.interval, run };
}

/**
 * Use this for jobs with an outside effect, such as sending a request. The handler runs outside any transaction, for as
 * long as it needs. If its server dies, the job is due again within `lease` milliseconds, so it runs at least once. With
 * `isSerial`, all servers together run one job of the queue at a time.
 */
export function handleUnderLease<Payload extends Prisma.InputJsonObject>(
  queue: JobQueue<Payload>,
  rules: JobRules & {
    lease: number;
    isSerial?: boolean;
    isByPriority?: boolean;
    handle(job: DueJob<Payload>, services: Services): Promise<void>;
  },
): Worker {
  async function run(services: Services): Promise<boolean> {
    const { db, clock } = services;
    const job = await db.transaction(async (tx) => {
      if (rules.isSerial) await queryIn(tx, lockQueue(queue.name));
      const [due] = await queryIn(tx, selectAndLockDueJob(queue.name, clock(), rules.isByPriority));
      const data = {
        runAt: plus(clock(), rules.lease),
        attempts: { increment: 1 },
        holdsQueue: rules.isSerial ?? false,
      };
      return due && tx.job.update({ where: { id: due.id }, data });
    });
    if (!job) return false;
    await keepingLease(services, job, rules.lease, () => rules.handle(queue.read(job), services)).then(
      () => db.client.job.deleteMany({ where: { id: job.id } }),
      (error: unknown) => retryOrGiveUp(services, rules, job, error),
    );
    return true;
  }
  return { interval: rules.interval, run };
}

/** The last renewal is awaited, so that it cannot overwrite the time of a retry. */
async function keepingLease(
  { db, clock, log }: Services,
  { id, queue }: Job,
  lease: number,
  work: () => Promise<void>,
): Promise<void> {
  let renewal: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    renewal = renewal
      .then(() => db.client.job.updateMany({ where: { id }, data: { runAt: plus(clock(), lease) } }))
      .catch((error: unknown) => log.warn({ queue, reason: messageOf(error) }, "a job's lease was not renewed"));
  }, lease / 3).unref();
  try {
    await work();
  } finally {
    clearInterval(timer);
    await renewal;
  }
}

/** A failed job moves to a later time, so that it never blocks those behind it. */
async function retryOrGiveUp({ db, clock, log }: Services, rules: JobRules, job: Job, error: unknown): Promise<void> {
  const { id, queue, attempts } = job;
  if (error instanceof Postponement) {
    const data = { runAt: error.until, attempts: attempts - 1, holdsQueue: false };
    await db.client.job.updateMany({ where: { id }, data });
    return;
  }
  const reason = messageOf(error);
  const delay = rules.retryDelay(attempts);
  if (delay === null) {
    await db.client.job.deleteMany({ where: { id } });
    log.error({ queue, reason }, `${rules.what} given up`);
    return;
  }
  const holdsQueue = error instanceof QueuePause;
  const runAt = plus(clock(), holdsQueue ? error.milliseconds : delay);
  await db.client.job.updateMany({ where: { id }, data: { runAt, attempts, holdsQueue } });
  log.warn({ queue, reason, retryAt: runAt }, `${rules.what} failed`);
}
