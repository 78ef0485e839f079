import { MINUTE, plus, SECOND } from "../../common/clock.ts";
import { messageOf } from "../../common/errors.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Worker } from "../../domain/core/feature.ts";
import { backOff, handleUnderLease, Postponement, QueuePause, type DueJob } from "../../domain/core/jobs.ts";
import type { Mailer } from "../../domain/core/mailer.ts";
import { noteOutcome } from "../../domain/core/outside-services.ts";
import type { Budget } from "../../domain/core/rate-limits.ts";
import type { Services } from "../../domain/core/services.ts";
import {
  addressChangedLetter,
  answerLetter,
  identityLinkedLetter,
  invitationLetter,
  resetLetter,
  verificationLetter,
} from "./account-letters.ts";
import { announcementLetter } from "./announcement-letter.ts";
import { mailOf, type Letter } from "./letter.ts";
import { MAIL_BUDGETS } from "./mail-budgets.ts";
import { MAIL_LIFETIME, mailJobs, type NewsRequest, type Queued } from "./mail-queue.ts";
import { MAIL } from "./mail-status.ts";
import { newsLetter } from "./news-letter.ts";
import { isRefusalOfRecipient, isRefusalOfSender } from "./smtp-failures.ts";

/** Mail that is over its allowance waits this long, and all mail does when the sender is refused. */
const WAIT = 5 * MINUTE;

type MailServices = Services & { mailer: Mailer };
type Allowance = [budget: Budget, key: string];
type AccountRequest = Exclude<Queued, { type: "news" | "announcement" }>;

async function send(services: MailServices, request: Queued, letter: Letter, allowance?: Allowance): Promise<void> {
  const { db, mailer, rateLimits, log, settings } = services;
  const messageId = `<${letter.id ?? request.id}@${mailer.from.address.split("@")[1]}>`;
  let state: "SENT" | "REFUSED" = "SENT";
  try {
    await noteOutcome(services, MAIL, () => mailer.send({ ...mailOf(settings.name, letter), messageId }));
  } catch (error) {
    if (isRefusalOfSender(error)) throw new QueuePause(messageOf(error), WAIT);
    if (!isRefusalOfRecipient(error)) throw error;
    log.error({ type: request.type, reason: messageOf(error) }, "mail refused");
    state = "REFUSED";
  }
  if (letter.settle) await db.transaction(async (tx) => letter.settle?.(tx, state));
  // Only what was sent counts. A failure here must not send it again.
  if (state === "SENT" && allowance) await rateLimits.count(...allowance).catch(() => undefined);
}

/** Each actor has an allowance of their own. Beyond it, their news gathers for a while, and then goes as one message. */
async function deliverNews(services: MailServices, job: DueJob<Queued<NewsRequest>>): Promise<void> {
  const { rateLimits, clock } = services;
  const { actorId, playerId, queuedAt, isFollowUp } = job.payload;
  const allowance: Allowance = [MAIL_BUDGETS.newsToPlayer, `${actorId} ${playerId}`];
  const until = plus(isFollowUp ? clock() : new Date(queuedAt), WAIT);
  if (until > clock() && (await rateLimits.remaining(...allowance)) === 0) throw new Postponement(until);
  const letter = await newsLetter(services, job);
  if (letter) await send(services, job.payload, letter, allowance);
}

/** Posting has a budget of its own, so this needs no allowance. */
async function deliverAnnouncement(
  services: MailServices,
  request: Extract<Queued, { type: "announcement" }>,
): Promise<void> {
  const { db, log, clock } = services;
  if (request.queuedAt + MAIL_LIFETIME <= clock().getTime()) return log.error({ type: request.type }, "mail given up");
  const letter = await db.transaction((tx) => announcementLetter(tx, services, request));
  if (letter) await send(services, request, letter);
}

function accountLetter(tx: Transaction, services: Services, request: AccountRequest): Promise<Letter | null> {
  switch (request.type) {
    case "verify":
      return verificationLetter(tx, services, request.playerId);
    case "reset":
      return resetLetter(tx, services, request.playerId);
    case "addressChanged":
      return addressChangedLetter(tx, services, request);
    case "identityLinked":
      return identityLinkedLetter(tx, services, request.playerId);
    case "answer":
      return Promise.resolve(answerLetter(services, request));
    case "invitation":
      return invitationLetter(tx, services, request.invitationId);
  }
}

/**
 * Each type is counted apart, so that no flood keeps other mail out. A stranger can ask for every type but an invitation,
 * so the surplus of those is dropped.
 */
async function deliverAccountMail(services: MailServices, request: AccountRequest): Promise<void> {
  const { db, rateLimits, log, clock } = services;
  const { type, queuedAt } = request;
  if (type !== "invitation" && queuedAt + MAIL_LIFETIME <= clock().getTime())
    return log.error({ type }, "mail given up");
  const letter = await db.transaction((tx) => accountLetter(tx, services, request));
  if (!letter) return;
  // A `+tag` is the same inbox.
  const allowance: Allowance = [
    MAIL_BUDGETS.accountMailsToInbox,
    `${type} ${letter.to.toLowerCase().replace(/\+.*@/, "@")}`,
  ];
  if ((await rateLimits.remaining(...allowance)) > 0) return send(services, request, letter, allowance);
  if (type === "invitation") throw new Postponement(plus(clock(), WAIT));
  log.warn({ type }, "mail dropped: its inbox has had too many");
}

export function createMailWorker(mailer: Mailer): Worker {
  return handleUnderLease(mailJobs, {
    what: "mail",
    interval: SECOND,
    lease: 30 * SECOND,
    // News is merged only while no other server is sending any of it.
    isSerial: true,
    isByPriority: true,
    // A message is tried for as long as it matters, which its letter decides.
    retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: Infinity }),
    handle({ payload, ...job }, rest) {
      const services = { ...rest, mailer };
      if (payload.type === "news") return deliverNews(services, { ...job, payload });
      return payload.type === "announcement"
        ? deliverAnnouncement(services, payload)
        : deliverAccountMail(services, payload);
    },
  });
}
