import { createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { createViewerRule } from "../core/viewer-rule.ts";
import { announcementList, canSeeAnnouncement } from "./announcements.sql.ts";

/** This does not check visibility. Resolvers use `visibleAnnouncement`. */
export const announcementById = createIdLoader((db, ids) =>
  db.client.announcement.findMany({ where: { id: { in: ids } } }),
);

export const announcementVisibility = createViewerRule("announcements", canSeeAnnouncement);

export const pageOfAnnouncements = createPageLoader(announcementList);
