import { parseId } from "../../common/id.ts";
import type { Poll } from "../../db/generated/client.ts";
import type { Scope } from "../core/scope.ts";
import { watch, type Updates } from "../players/watch.ts";
import { sessionChannel } from "../sessions/session-updates.ts";
import { visiblePoll } from "./poll-reads.ts";
import { pollChannel } from "./polls.listeners.ts";

export function watchPoll(scope: Scope, id: string): Updates<Poll | null> {
  const pollId = parseId("Poll", id);
  let last: Poll | null = null;
  return watch<null, Poll | null>(scope, {
    listen(inbox) {
      const signal = (): void => inbox.put(pollId, null);
      signal();
      const stops = [
        pollChannel.listen(scope.db.bus, pollId, signal),
        // The poll's session decides who may see it, and a removal there takes votes away.
        sessionChannel.listen(scope.db.bus, "all", ({ isDiscussion }, sessionId) => {
          if (!isDiscussion && (!last || last.sessionId === sessionId)) signal();
        }),
      ];
      return () => stops.forEach((stop) => stop());
    },
    async read(fresh) {
      last = await visiblePoll(fresh, pollId);
      return { value: last, isLast: last === null };
    },
  });
}
