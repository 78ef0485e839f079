import { parseId } from "../../common/id.ts";
import type { Match } from "../../db/generated/client.ts";
import type { Scope } from "../core/scope.ts";
import { type Updates, watch } from "../players/watch.ts";
import { sessionChanges } from "../sessions/session-news.ts";
import { matchChanges } from "./match-life.ts";
import { findMatch } from "./match-reads.ts";

export function watchMatch(scope: Scope, id: string): Updates<Match | null> {
  const { bus } = scope.db;
  let last: Match | null = null;
  return watch<null, Match | null>(scope, {
    listen(inbox) {
      const signal = (): void => inbox.put(id, null);
      signal();
      const stops = [
        matchChanges.listen(bus, parseId(id), signal),
        // Its session decides who may watch.
        sessionChanges.listen(bus, "all", (_, sessionId) => sessionId === last?.sessionId && signal()),
      ];
      return () => stops.forEach((stop) => stop());
    },
    async read(fresh) {
      const [before, match] = [last, await findMatch(fresh, id)];
      last = match;
      if (match && match.turn === before?.turn && match.status === before.status) return null;
      return { value: match, isLast: match?.status !== "RUNNING" };
    },
  });
}
