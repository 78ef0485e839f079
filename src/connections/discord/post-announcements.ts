import { HOUR, MINUTE, SECOND } from "../../common/clock.ts";
import { isForWholeClub } from "../../domain/announcements/announcements.ts";
import type { Listeners, Worker } from "../../domain/core/feature.ts";
import { backOff, handleUnderLease, JobQueue } from "../../domain/core/jobs.ts";
import { noteOutcome } from "../../domain/core/outside-services.ts";
import type { DiscordApp } from "../../domain/core/services.ts";
import { announcementMessage } from "../webhooks/discord-message.ts";
import { DISCORD_APP } from "./discord-status.ts";
import { callDiscord } from "./rest.ts";

export const announcementPostJobs = new JobQueue<{ announcementId: number }>("discord-announcements");

export const queueAnnouncementPosts: Listeners = {
  async "announcement.posted"(tx, { announcement, at }) {
    if (isForWholeClub(announcement))
      await announcementPostJobs.add(tx, { payload: { announcementId: announcement.id }, runAt: at });
  },
};

export function postAnnouncements(app: DiscordApp): Worker {
  return handleUnderLease(announcementPostJobs, {
    what: "Discord announcement",
    interval: 2 * SECOND,
    lease: MINUTE,
    retryDelay: backOff({ longest: HOUR, maxAttempts: 12 }),
    async handle({ payload: { announcementId: id } }, services) {
      const { db, settings } = services;
      const announcement = await db.client.announcement.findUnique({ where: { id } });
      if (!announcement) return;
      // The nonce keeps an early retry from posting twice.
      const message = {
        ...announcementMessage(settings, announcement),
        nonce: `announcement-${id}`,
        enforce_nonce: true,
      };
      await noteOutcome(services, DISCORD_APP, () =>
        callDiscord(settings, app, `POST /channels/${app.channelId}/messages`, message),
      );
    },
  });
}
