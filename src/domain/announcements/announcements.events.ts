import type { Announcement } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";

export const announcementEvents = {
  "announcement.posted": byPlayer<{ announcement: Announcement }>(),
  "announcement.changed": byPlayer<{ announcement: Announcement }>(),
  "announcement.deleted": byPlayer<{ announcement: Announcement }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof announcementEvents> {}
}
