import { MINUTE, SECOND } from "../../common/clock.ts";
import { sendRequest } from "../../common/http.ts";
import type { PushSubscription } from "../../db/generated/client.ts";
import { backOff, handleUnderLease } from "../../domain/core/jobs.ts";
import { createScope } from "../../domain/core/scope.ts";
import type { Services } from "../../domain/core/services.ts";
import { isLive } from "../../domain/players/tokens.ts";
import { pushKeysOf } from "./push-keys.ts";
import { pushMessageOf, staleFrom, type PushMessage } from "./push-message.ts";
import { isPushService } from "./push-services.ts";
import { pushJobs } from "./queue-pushes.ts";

/** With these a service says that the subscription has ended. */
const GONE = [404, 410];

/** Returns the service's status. */
async function post(
  services: Services,
  { endpoint, p256dh, auth, site }: PushSubscription,
  message: PushMessage,
  seconds: number,
): Promise<number> {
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
  return response.status;
}

export const pushWorker = handleUnderLease(pushJobs, {
  what: "push",
  interval: 2 * SECOND,
  lease: MINUTE,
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
    const status = await post(services, device, await pushMessageOf(scope, notification), seconds);
    if (GONE.includes(status)) await db.client.pushSubscription.deleteMany({ where: { id } });
    else if (status >= 300) throw new Error(`status ${status} from ${new URL(device.endpoint).host}`);
  },
});
