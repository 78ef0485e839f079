import type { Feature } from "../server/feature.ts";
import { importEvents } from "./import.events.ts";
import { addImportRoutes, IMPORT_BUDGETS } from "./import.routes.ts";

export const importsFeature: Feature = {
  routes: addImportRoutes,
  tables: {
    imported_dates: {
      personal: {
        importerId: { onDelete: "SET NULL", unlistedBecause: "They only mark sessions, which are listed as created." },
      },
      limitedBy: "Only admins import calendars.",
    },
  },
  events: importEvents,
  budgets: Object.values(IMPORT_BUDGETS),
};
