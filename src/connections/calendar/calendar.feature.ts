import type { Feature } from "../../server/feature.ts";
import { calendarRevisions } from "./calendar-feed.ts";
import { calendarEvents } from "./calendar.events.ts";
import { CalendarResolver } from "./calendar.resolver.ts";
import { addCalendarRoutes } from "./calendar.routes.ts";
import { selectHasAddress } from "./calendar.sql.ts";

export const calendarFeature: Feature = {
  resolvers: [CalendarResolver],
  routes: addCalendarRoutes,
  tables: {
    calendars: {
      personal: {
        playerId: { onDelete: "AT_LAST", myData: "hasCalendarAddress", omit: ["hash"], select: selectHasAddress },
      },
      limitedBy: "A player has one.",
    },
  },
  events: calendarEvents,
  listeners: calendarRevisions,
};
