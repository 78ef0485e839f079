import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Mailer } from "../../domain/core/mailer.ts";
import type { Feature, Services } from "../../domain/core/services.ts";
import { isSameInbox } from "../../domain/players/mailbox.ts";
import { createMailWorker } from "./deliver-mail.ts";
import { mailJobs, queueMail } from "./mail-queue.ts";
import { followMailedEvent, queueNotificationMails } from "./queue-news.ts";

function followForPlayer(
  tx: Transaction,
  event: { session: Session; playerId: number },
  services: Services,
): Promise<void> {
  return followMailedEvent(tx, services, event.session, event.playerId);
}

function followForActor(
  tx: Transaction,
  event: { session: Session; actorId: number },
  services: Services,
): Promise<void> {
  return followMailedEvent(tx, services, event.session, event.actorId);
}

/** Jobs may be left from a time when e-mail was on. */
const dropMailOfDeleted: Feature["listeners"] = {
  "player.deleted": (tx, { player }) => tx.job.deleteMany({ where: mailJobs.having("playerId", player.id) }),
};

export function createMail(mailer: Mailer | null): Feature {
  if (!mailer) return { listeners: dropMailOfDeleted };
  return {
    listeners: {
      ...dropMailOfDeleted,
      "player.signedUp": (tx, { player }, services) =>
        queueMail(tx, services, [{ type: "verify", playerId: player.id }]),
      async "player.changed"(tx, { before: { id: playerId, email: formerAddress }, after }, services) {
        if (isSameInbox(formerAddress, after.email)) return;
        await queueMail(tx, services, [
          { type: "addressChanged", playerId, formerAddress },
          { type: "verify", playerId },
        ]);
      },
      "notifications.created": queueNotificationMails,

      "seat.left": followForPlayer,
      "seat.joined": followForPlayer,
      "session.cohostChanged": followForPlayer,
      "session.cancelled": followForActor,
      "session.reinstated": followForActor,
      "session.deleted": followForActor,
      "session.changed": (tx, { after, actorId }, services) => followMailedEvent(tx, services, after, actorId),
      "session.transferred": (tx, { session, formerOwnerId }, services) =>
        followMailedEvent(tx, services, session, formerOwnerId),
    },
    workers: [createMailWorker(mailer)],
  };
}
