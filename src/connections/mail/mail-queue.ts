import { DAY } from "../../common/clock.ts";
import { randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/transaction.ts";
import { JobQueue } from "../../domain/core/jobs.ts";
import type { Services } from "../../domain/core/services.ts";
import type { DeliveryHints } from "../../domain/notifications/notifications.events.ts";

/** Holds what a calendar needs in order to drop an event, since the session may be gone or hidden by then. */
export type DroppedDate = { id: number; revision: number; name: string; startsAt: string; endsAt: string };

/** Holds one notification, or a change to the player's calendar of which no notification tells. */
export type NewsItem = Pick<DeliveryHints, "kinds" | "actorId"> & {
  notificationId: number | null;
  dateIds: number[];
  dropped: DroppedDate[];
};

export type NewsRequest = {
  type: "news";
  playerId: number;
  /** The message counts against this player's allowance. */
  actorId: number | null;
  items: NewsItem[];
  /** It brings one event that an earlier message could only attach, and so is merged with nothing. */
  isFollowUp?: boolean;
};

/**
 * A job says only what to send. The message is written when it is sent, so that no job holds a code, and none outlives
 * a change of address or a wish to hear no more.
 */
export type MailRequest =
  | { type: "verify"; playerId: number }
  | { type: "reset"; playerId: number | null }
  | { type: "addressChanged"; playerId: number; formerAddress: string }
  | { type: "identityLinked"; playerId: number }
  | { type: "invitation"; invitationId: number }
  | { type: "answer"; address: string; isApproved: boolean }
  | { type: "announcement"; playerId: number; announcementId: number }
  | NewsRequest;

/** `id` makes the Message-ID, and `queuedAt` is in milliseconds. */
export type Queued<Request = MailRequest> = Request & { id: string; queuedAt: number };

export const mailJobs = new JobQueue<Queued>("mail");

/** A message that is about no coming date stops mattering after this long. */
export const MAIL_LIFETIME = 3 * DAY;

/** Someone is waiting for an account's mail, and no one for a list of invitations or an announcement. */
const PRIORITIES: Record<MailRequest["type"], number> = {
  verify: 2,
  reset: 2,
  addressChanged: 2,
  identityLinked: 2,
  answer: 1,
  news: 1,
  invitation: 0,
  announcement: -1,
};

export function newMailId(): string {
  return randomSecret(18);
}

/** It does nothing where e-mail is off. */
export async function queueMail(tx: Transaction, { mailer, clock }: Services, requests: MailRequest[]): Promise<void> {
  if (!mailer || requests.length === 0) return;
  const now = clock();
  await mailJobs.add(
    tx,
    ...requests.map((request) => ({
      payload: { ...request, id: newMailId(), queuedAt: now.getTime() },
      runAt: now,
      priority: PRIORITIES[request.type],
    })),
  );
}
