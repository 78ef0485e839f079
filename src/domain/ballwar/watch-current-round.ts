import type { Match } from "../../db/generated/client.ts";
import { visibleMatch } from "../arcade/match-reads.ts";
import { actorOf, type Scope } from "../core/scope.ts";
import { watch, type Updates } from "../players/watch.ts";
import { roundsOfPlayerChannel } from "./channels.ts";
import { selectRoundsOfPlayer } from "./rounds.sql.ts";

/** Sends the newest running round that the caller plays in, or null, at once and whenever that may have changed. */
export function watchCurrentRound(scope: Scope): Updates<Match | null> {
  const { id } = actorOf(scope);
  return watch<null, Match | null>(scope, {
    listen(inbox) {
      inbox.put(id, null);
      return roundsOfPlayerChannel.listen(scope.db.bus, id, () => inbox.put(id, null));
    },
    async read(fresh) {
      const ids = (await fresh.db.query(selectRoundsOfPlayer(id))).map((round) => round.id);
      return { value: ids.length === 0 ? null : await visibleMatch(fresh, Math.max(...ids)) };
    },
  });
}
