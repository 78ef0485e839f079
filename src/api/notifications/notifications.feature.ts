import { DAY } from "../../common/clock.ts";
import { actorOf } from "../../domain/core/scope.ts";
import { notificationEvents } from "../../domain/notifications/notifications.events.ts";
import { ownNotification, type Notification } from "../../domain/notifications/notifications.ts";
import { notificationText } from "../../domain/notifications/wording.ts";
import type { Feature } from "../../server/feature.ts";
import { NotificationResolver } from "./notification.resolver.ts";

export const notificationsFeature: Feature = {
  resolvers: [NotificationResolver],
  tables: {
    notifications: {
      personal: {
        playerId: {
          onDelete: "DELETE",
          myData: "notifications",
          omit: ["actorId", "subjectType", "subjectId"],
          present: ({ values, ...row }: Notification, scope) => ({
            ...row,
            text: notificationText(scope, { ...row, values }, actorOf(scope)),
          }),
        },
        actorId: { onDelete: "DELETE", unlistedBecause: "They are messages to other players." },
      },
      expiry: { column: "createdAt", after: 90 * DAY },
      limitedBy: "They expire.",
    },
  },
  nodes: { Notification: { find: ownNotification } },
  events: notificationEvents,
};
