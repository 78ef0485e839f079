import { byPlayer } from "../core/events.ts";
import type { Session } from "../sessions/session-facts.ts";
import type { Table } from "./table-facts.ts";

interface TableEvent {
  session: Session;
  table: Table;
}

export const tableEvents = {
  "table.opened": byPlayer<TableEvent>(),
  /** `before` is there if it was edited, and not if only its seats, its host or its session's times changed. */
  "table.changed": byPlayer<TableEvent & { before?: Table }>(),
  "table.deleted": byPlayer<TableEvent>(),
};

declare module "../core/events.ts" {
  interface DomainEvents extends Readonly<typeof tableEvents> {}
}
