import { parseId } from "../../common/id.ts";
import type { Match } from "../../db/generated/client.ts";
import type { Scope } from "../core/scope.ts";
import { watch, type Updates } from "../players/watch.ts";
import { sessionChannel } from "../sessions/session-updates.ts";
import { matchChannel } from "./arcade.listeners.ts";
import { findMatch } from "./match-reads.ts";

/** Signals at once, and then whenever the match or its session changes. The session decides who may watch. */
export function listenToMatch({ db }: Scope, id: string, lastRead: () => Match | null, signal: () => void): () => void {
  signal();
  const stops = [
    matchChannel.listen(db.bus, parseId("Match", id), signal),
    sessionChannel.listen(db.bus, "all", (_, sessionId) => {
      const match = lastRead();
      if (!match || match.sessionId === sessionId) signal();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

export function watchMatch(scope: Scope, id: string): Updates<Match | null> {
  let last: Match | null = null;
  return watch<null, Match | null>(scope, {
    listen: (inbox) =>
      listenToMatch(
        scope,
        id,
        () => last,
        () => inbox.put(id, null),
      ),
    async read(fresh) {
      const [before, match] = [last, await findMatch(fresh, id)];
      last = match;
      if (match && match.turn === before?.turn && match.status === before.status) return null;
      return { value: match, isLast: match?.status !== "RUNNING" };
    },
  });
}
