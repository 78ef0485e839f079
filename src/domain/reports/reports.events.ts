import type { Report } from "../../db/generated/client.ts";
import { byPlayer } from "../core/events.ts";

export const reportEvents = {
  /** An entry in the log would name the reporter to every admin, and one of them may be the reported. */
  "report.filed": byPlayer<{ report: Report }>(false),
  "report.resolved": byPlayer<{ report: Report }>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof reportEvents> {}
}
