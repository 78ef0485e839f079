import type { Feature } from "../server/feature.ts";
import { importEvents } from "./import.events.ts";
import { addImportRoutes, IMPORT_BUDGETS } from "./import.routes.ts";

export const importsFeature: Feature = {
  routes: addImportRoutes,
  events: importEvents,
  budgets: Object.values(IMPORT_BUDGETS),
};
