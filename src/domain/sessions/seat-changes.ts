import type { Session } from "../../db/generated/client.ts";
import type { Transaction } from "../../db/transaction.ts";
import type { Listeners } from "../core/feature.ts";
import type { Services } from "../core/services.ts";

export type SeatEventKind = "SEATED" | "WAITING" | "PROMOTED" | "LEFT" | "REMOVED";

export interface SeatEvent {
  kind: SeatEventKind;
  session: Session;
  playerId: number;
}

/** Returns the listeners that call `handle` once for each player whose seat or position in line changes. */
export function onSeatChange(handle: (tx: Transaction, event: SeatEvent, services: Services) => unknown): Listeners {
  return {
    "seat.joined": (tx, event, services) => handle(tx, { ...event, kind: event.status }, services),
    "seat.added": (tx, event, services) => handle(tx, { ...event, kind: "SEATED" }, services),
    "seat.left": (tx, event, services) => handle(tx, { ...event, kind: "LEFT" }, services),
    "seat.removed": (tx, event, services) => handle(tx, { ...event, kind: "REMOVED" }, services),
    async "seat.promoted"(tx, { session, playerIds }, services) {
      for (const playerId of playerIds) await handle(tx, { session, playerId, kind: "PROMOTED" }, services);
    },
  };
}
