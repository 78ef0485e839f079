import { MINUTE, SECOND } from "../../common/clock.ts";
import { messageOf } from "../../common/errors.ts";
import type { Transaction } from "../../db/database.ts";
import { backOff, handleUnderLease } from "../core/jobs.ts";
import type { BudgetName } from "../core/rate-limits.ts";
import type { Services, Worker } from "../core/services.ts";
import {
  addressChangedLetter,
  identityLinkedLetter,
  invitationLetter,
  resetLetter,
  verificationLetter,
} from "./account-letters.ts";
import { type Letter, mailOf } from "./letter.ts";
import { mailJobs, type MailRequest } from "./mail-queue.ts";
import { notificationLetter } from "./notification-letters.ts";
import { isUndeliverable } from "./smtp.ts";

function letterFor(tx: Transaction, services: Services, request: MailRequest): Promise<Letter | null> {
  switch (request.type) {
    case "verify":
      return verificationLetter(tx, services, request.playerId);
    case "reset":
      return resetLetter(tx, services, request.playerId);
    case "addressChanged":
      return addressChangedLetter(tx, services, request);
    case "identityLinked":
      return identityLinkedLetter(tx, services, request.playerId);
    case "invitation":
      return invitationLetter(tx, services, request.invitationId);
    case "notification":
      return notificationLetter(tx, services, request);
  }
}

/**
 * Each type of message is counted apart, as are the sessions of each host, so that no flood keeps other mail out. A
 * `+tag` is the same inbox.
 */
function allowanceOf(request: MailRequest, address: string): [budget: BudgetName, key: string] {
  const inbox = address.toLowerCase().replace(/\+.*@/, "@");
  return request.type === "notification"
    ? ["notificationsToInbox", `${request.hostId} ${inbox}`]
    : ["accountMailsToInbox", `${request.type} ${inbox}`];
}

async function deliver(services: Services, request: MailRequest & { id: string }): Promise<void> {
  const { db, mailer, rateLimits, log, settings } = services;
  const letter = await db.transaction((tx) => letterFor(tx, services, request));
  if (!letter || !mailer) return;
  const allowance = allowanceOf(request, letter.to);
  if ((await rateLimits.remaining(...allowance)) === 0)
    return log.warn({ type: request.type }, "mail dropped: its inbox has had too many");
  const messageId = `<${request.id}@${mailer.from.address.split("@")[1]}>`;
  try {
    await mailer.send({ ...mailOf(settings.name, letter), messageId });
  } catch (error) {
    if (!isUndeliverable(error)) throw error;
    return log.error({ type: request.type, reason: messageOf(error) }, "mail refused");
  }
  // Only what was sent counts. A failure here must not send it again.
  await rateLimits.spend(...allowance).catch(() => undefined);
}

export const mailWorker: Worker = handleUnderLease(mailJobs, {
  what: "mail",
  interval: SECOND,
  lease: 2 * MINUTE,
  // That is about three days.
  retryDelay: backOff({ longest: 10 * MINUTE, maxAttempts: 440 }),
  handle: ({ payload }, services) => deliver(services, payload),
});
