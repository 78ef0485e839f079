import type { Transaction } from "../../db/transaction.ts";
import { isForWholeClub } from "../../domain/announcements/announcements.ts";
import type { Listeners } from "../../domain/core/feature.ts";
import { isMoved, turnedPrivate } from "../../domain/sessions/session-facts.ts";
import { announceQuest, announceSession } from "./announce.ts";
import type { ChangeAnnouncement, SeatAnnouncement } from "./announcement.ts";
import { announcementMessage } from "./discord-message.ts";
import { deliveryOf, WEBHOOK_QUEUES } from "./receivers.ts";

async function dropUndelivered(tx: Transaction, sessionId: number): Promise<void> {
  for (const queue of Object.values(WEBHOOK_QUEUES)) await queue.cancelForSession(tx, sessionId);
}

/** Takes a deleted player out of the announcements that have yet to be delivered. */
async function forgetPlayer(tx: Transaction, playerId: number): Promise<void> {
  const queue = WEBHOOK_QUEUES.json;
  for (const job of await tx.job.findMany({ where: queue.having("playerId", playerId) })) {
    const { id, body } = queue.read(job).payload;
    const announcement = JSON.parse(body) as SeatAnnouncement | ChangeAnnouncement;
    if ("player" in announcement.data) announcement.data.player = null;
    else announcement.data.actorId = null;
    await tx.job.updateMany({ where: { id: job.id }, data: { payload: { id, body: JSON.stringify(announcement) } } });
  }
}

export const webhookListeners: Listeners = {
  async "session.created"(tx, { session, isSeriesAction, isImported }, services) {
    if (!isImported) await announceSession(tx, services, "session.created", session, { isSeriesAction });
  },

  // Receivers see a session that turns private as deleted, and one that turns public as new.
  async "session.changed"(tx, { before, after, isSeriesAction }, services) {
    // No retry may reveal a private session.
    if (turnedPrivate(before, after)) await dropUndelivered(tx, before.id);
    if (after.isCancelled) return;
    if (turnedPrivate(before, after)) {
      await announceSession(tx, services, "session.deleted", before, { isSeriesAction, isCalledOff: false });
    } else if (before.visibility !== after.visibility) {
      await announceSession(tx, services, "session.created", after, { isSeriesAction });
    } else if (isMoved(before, after) || before.location !== after.location) {
      await announceSession(tx, services, "session.moved", after, { isSeriesAction });
    }
  },

  // Receivers that know nothing of cancelling must learn that it is off, so it is announced as a deletion.
  async "session.cancelled"(tx, { session }, services) {
    await dropUndelivered(tx, session.id);
    const { cancelReason } = session;
    await announceSession(tx, services, "session.deleted", session, {
      isCalledOff: true,
      isCancelled: true,
      cancelReason,
    });
  },
  "session.reinstated": (tx, { session }, services) => announceSession(tx, services, "session.created", session),

  async "session.deleted"(tx, { session, isSeriesAction }, services) {
    if (session.isCancelled) return;
    await announceSession(tx, services, "session.deleted", session, { isSeriesAction, isCalledOff: true });
  },

  async "session.reminderDue"(tx, { session, isLast }, services) {
    if (isLast) await announceSession(tx, services, "session.starting", session);
  },

  // Where the Discord app is set up too, the message is the app's to post.
  async "announcement.posted"(tx, { announcement, at }, { settings }) {
    if (!isForWholeClub(announcement) || !settings.discordWebhookUrl || settings.discordApp) return;
    const payload = { ...deliveryOf(announcementMessage(settings, announcement)), announcementId: announcement.id };
    await WEBHOOK_QUEUES.discord.add(tx, { payload, runAt: at });
  },
  "announcement.deleted": (tx, { announcement }) =>
    tx.job.deleteMany({ where: WEBHOOK_QUEUES.discord.having("announcementId", announcement.id) }),
  "quest.posted": (tx, { quest }, services) => announceQuest(tx, services, quest),

  "player.deleted": (tx, { player }) => forgetPlayer(tx, player.id),
};
