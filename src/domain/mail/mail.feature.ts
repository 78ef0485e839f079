import type { Feature } from "../core/services.ts";
import { isSameInbox } from "../players/mailbox.ts";
import { mailWorker } from "./deliver-mail.ts";
import { mailJobs, queueMail } from "./mail-queue.ts";
import { queueNotificationMails } from "./notification-letters.ts";

export function createMail(isOn: boolean): Feature {
  return {
    listeners: {
      "player.signedUp": (tx, { player }, services) =>
        queueMail(tx, services, [{ type: "verify", playerId: player.id }]),
      async "player.changed"(tx, { before: { id: playerId, email: formerAddress }, after }, services) {
        if (isSameInbox(formerAddress, after.email)) return;
        await queueMail(tx, services, [
          { type: "addressChanged", playerId, formerAddress },
          { type: "verify", playerId },
        ]);
      },
      "player.deleted": (tx, { player }) => tx.job.deleteMany({ where: mailJobs.having("playerId", player.id) }),
      "notifications.created": queueNotificationMails,
    },
    workers: isOn ? [mailWorker] : [],
  };
}
