import { changeEvents } from "../../domain/changes/changes.events.ts";
import { changeListeners, changeWorkers } from "../../domain/changes/publish.ts";
import type { Feature } from "../../server/feature.ts";
import { ChangeResolver } from "./change.resolver.ts";

export const changesFeature: Feature = {
  resolvers: [ChangeResolver],
  tables: {
    changes: {
      personal: { actorId: { onDelete: "SET NULL", myData: "changes", omit: ["audience"] } },
      limitedBy: "Each comes of a write, and is kept for 90 days.",
    },
    pending_changes: { limitedBy: "They move on within a second." },
    expired_changes: { limitedBy: "It has three rows at most for each type." },
  },
  events: changeEvents,
  listeners: changeListeners,
  workers: changeWorkers,
};
