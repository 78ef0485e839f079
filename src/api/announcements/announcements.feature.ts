import { visibleAnnouncement, type Announcement } from "../../domain/announcements/announcement-reads.ts";
import { announcementEvents } from "../../domain/announcements/announcements.events.ts";
import { announcementLogRules } from "../../domain/announcements/announcements.sql.ts";
import { ANNOUNCEMENT_BUDGETS, ANNOUNCEMENTS, POSTED_ANNOUNCEMENTS } from "../../domain/announcements/announcements.ts";
import {
  ANNOUNCEMENT,
  announcementListeners,
  announcementWorker,
} from "../../domain/announcements/deliver-announcements.ts";
import type { Feature } from "../../server/feature.ts";
import {
  AnnouncementResolver,
  SeriesAnnouncementsResolver,
  SessionAnnouncementsResolver,
} from "./announcement.resolver.ts";

export const announcementsFeature: Feature = {
  resolvers: [AnnouncementResolver, SeriesAnnouncementsResolver, SessionAnnouncementsResolver],
  tables: {
    announcements: {
      personal: { authorId: { onDelete: "SET NULL", myData: "announcements" } },
      quotas: [ANNOUNCEMENTS],
    },
  },
  nodes: {
    Announcement: {
      find: visibleAnnouncement,
      log: announcementLogRules,
      link: ({ id }) => ({ path: `/announcements/${id}`, label: "Read it on the site" }),
      snapshot: (_scope, { title, text, authorId }: Announcement) => ({ lines: [title, text], authorId }),
    },
  },
  events: announcementEvents,
  listeners: announcementListeners,
  notificationKinds: [ANNOUNCEMENT],
  budgets: Object.values(ANNOUNCEMENT_BUDGETS),
  removableContent: [POSTED_ANNOUNCEMENTS],
  workers: [announcementWorker],
};
