import { randomSecret } from "../../common/secrets.ts";
import type { Transaction } from "../../db/database.ts";
import type { Gist } from "../core/events.ts";
import { JobQueue } from "../core/jobs.ts";
import type { Services } from "../core/services.ts";

/** Holds what a calendar needs in order to drop an event, since the session may be gone or hidden by then. */
export type DroppedDate = { id: number; revision: number; name: string; startsAt: string; endsAt: string };

/**
 * A job says only what to send. The message is written when it is sent, so that no job holds a code, and none outlives
 * a change of address or a wish to hear no more.
 */
export type MailRequest =
  | { type: "verify"; playerId: number }
  | { type: "reset"; playerId: number }
  | { type: "addressChanged"; playerId: number; formerAddress: string }
  | { type: "identityLinked"; playerId: number }
  | { type: "invitation"; invitationId: number }
  | NotificationRequest;

export type NotificationRequest = Pick<Gist, "kinds" | "hostId"> & {
  type: "notification";
  playerId: number;
  notificationId: number;
  dateIds: number[];
  dropped: DroppedDate[];
};

export const mailJobs = new JobQueue<MailRequest & { id: string }>("mail");

/** It does nothing where e-mail is off. */
export async function queueMail(tx: Transaction, { mailer, clock }: Services, requests: MailRequest[]): Promise<void> {
  if (!mailer || requests.length === 0) return;
  await mailJobs.add(
    tx,
    ...requests.map((request) => ({ payload: { ...request, id: randomSecret(18) }, runAt: clock() })),
  );
}
