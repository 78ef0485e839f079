import { createIdLoader } from "../core/loaders.ts";
import { createPageLoader } from "../core/page-loader.ts";
import { notificationList } from "./notifications.sql.ts";

export const notificationById = createIdLoader((db, ids) =>
  db.client.notification.findMany({ where: { id: { in: ids } } }),
);

export const pageOfNotifications = createPageLoader(notificationList);
