import { isNil } from "es-toolkit";
import { parseId } from "../../common/id.ts";
import type { Scope } from "../core/scope.ts";
import { watch, type Updates } from "../players/watch.ts";
import type { SeatEvent } from "./seat-changes.ts";
import { visibleSession } from "./session-access.ts";
import { sessionChannel } from "./session-updates.ts";

type Signal = Omit<SeatEvent, "session"> & { sessionId: number };

export function watchSeatEvents(scope: Scope, id: string | null | undefined): Updates<SeatEvent> {
  return watch<Signal, SeatEvent>(scope, {
    listen: (inbox) =>
      sessionChannel.listen(scope.db.orderedBus, isNil(id) ? "all" : parseId("Session", id), ({ seat }, sessionId) => {
        // Each signal has a key of its own, so that the inbox merges none.
        if (seat) inbox.put(Symbol(), { ...seat, sessionId });
      }),
    async read(fresh, { sessionId, ...seat }) {
      const session = await visibleSession(fresh, sessionId);
      return session && { value: { ...seat, session } };
    },
  });
}
