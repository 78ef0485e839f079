import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../../domain/core/feature.ts";
import type { Player } from "../../domain/core/player.ts";
import type { Services } from "../../domain/core/services.ts";
import { isSameInbox } from "../../domain/players/mailbox.ts";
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
  event: { session: Session; actor: Player },
  services: Services,
): Promise<void> {
  return followMailedEvent(tx, services, event.session, event.actor.id);
}

/** Jobs may be left from a time when e-mail was on. */
export const dropMailOfDeleted: Listeners = {
  "player.deleted": (tx, { player }) => tx.job.deleteMany({ where: mailJobs.having("playerId", player.id) }),
};

export const mailListeners: Listeners = {
  "email.verificationRequested": (tx, { actor }, services) =>
    queueMail(tx, services, [{ type: "verify", playerId: actor.id }]),
  "passwordReset.requested": (tx, { playerId }, services) => queueMail(tx, services, [{ type: "reset", playerId }]),
  "identity.linked": (tx, { actor, isNew }, services) =>
    isNew && queueMail(tx, services, [{ type: "identityLinked", playerId: actor.id }]),
  "invitations.sent": (tx, { invitationIds }, services) =>
    queueMail(
      tx,
      services,
      invitationIds.map((invitationId) => ({ type: "invitation", invitationId })),
    ),
  "player.signedUp": (tx, { player }, services) => queueMail(tx, services, [{ type: "verify", playerId: player.id }]),
  "player.approved": (tx, { player }, services) =>
    queueMail(tx, services, [{ type: "answer", address: player.email, isApproved: true }]),
  "player.turnedDown": (tx, { player }, services) =>
    queueMail(tx, services, [{ type: "answer", address: player.email, isApproved: false }]),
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
  "session.changed": (tx, { after, actor }, services) => followMailedEvent(tx, services, after, actor.id),
  "session.transferred": (tx, { session, formerOwnerId }, services) =>
    followMailedEvent(tx, services, session, formerOwnerId),
};
