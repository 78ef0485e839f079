import { MINUTE, SECOND } from "../../common/clock.ts";
import { sendRequest } from "../../common/http.ts";
import type { PushSubscription } from "../../db/generated/client.ts";
import { backOff, handleUnderLease } from "../../domain/core/jobs.ts";
import { noteOutcome, type OutsideService } from "../../domain/core/outside-services.ts";
import { createScope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { isLive } from "../../domain/players/tokens.ts";
import { pushKeysOf } from "./push-keys.ts";
import { pushMessageOf, staleFrom, type PushMessage } from "./push-message.ts";
import { isPushService } from "./push-services.ts";
import { pushJobs } from "./queue-pushes.ts";

/** With these a service says that the subscription has ended. */
const GONE = [404, 410];

export const PUSH: OutsideService = {
  name: "PUSH",
  label: "Push",
  purpose: "It brings notifications to the phones of members who have turned it on.",
  isOn: ({ settings }) => settings.push !== null,
  setUp: "Whoever runs the server removes GUILDHALL_PUSH=off.",
  adviceFor: () =>
    "Pushes are tried again by themselves. If this lasts, check that the server can reach the internet, and that its clock is right.",
};

/** Returns false if the subscription has ended. */
async function post(
  services: Services,
  { endpoint, p256dh, auth, site }: PushSubscription,
  message: PushMessage,
  seconds: number,
): Promise<boolean> {
  const { contactEmail, publicUrl } = services.settings;
  // A club with no subscribers does not load the library. It only encrypts and signs, and sends nothing itself.
  const { generateRequestDetails } = await import("web-push");
  const subject = contactEmail ? `mailto:${contactEmail}` : `https://${publicUrl ? new URL(publicUrl).hostname : site}`;
  const { headers, body } = generateRequestDetails({ endpoint, keys: { p256dh, auth } }, JSON.stringify(message), {
    vapidDetails: { subject, ...(await pushKeysOf(services)) },
    TTL: seconds,
  });
  const response = await sendRequest(endpoint, { method: "POST", headers, body });
  await response.body?.cancel();
  if (response.ok || GONE.includes(response.status)) return response.ok;
  throw new Error(`status ${response.status} from ${new URL(endpoint).host}`);
}

export const pushWorker = handleUnderLease(pushJobs, {
  what: "push",
  interval: 2 * SECOND,
  lease: MINUTE,
  isByPriority: true,
  retryDelay: backOff({ longest: 30 * MINUTE, maxAttempts: 8 }),
  async handle({ payload: { notificationId, subscriptionId: id } }, services) {
    const { db, clock, settings } = services;
    const device = await db.client.pushSubscription.findUnique({
      where: { id },
      include: { player: true, token: true },
    });
    if (!device || !isLive(device.token, clock()) || !isPushService(settings, device.endpoint)) return;
    // The device may have passed to another player since the job was made.
    const where = { id: notificationId, playerId: device.playerId, isRead: false };
    const notification = await db.client.notification.findFirst({ where });
    if (!notification) return;
    const scope = { ...createScope(services, { player: device.player, token: null }), db };
    const seconds = Math.floor(((await staleFrom(scope, notification)).getTime() - clock().getTime()) / SECOND);
    if (seconds <= 0) return;
    const message = await pushMessageOf(scope, notification);
    const isTaken = await noteOutcome(services, PUSH, () => post(services, device, message, seconds));
    if (!isTaken) await db.client.pushSubscription.deleteMany({ where: { id } });
  },
});
