import { notFound } from "../../common/errors.ts";
import { getOrCreate } from "../../common/get-or-create.ts";
import type { Match } from "../../db/generated/client.ts";
import { ballWar, type Arena, type BallWarView } from "../../engines/ballwar/ballwar.ts";
import { requireCurrentRules, requireEngine } from "../arcade/match-lifecycle.ts";
import { findMatch } from "../arcade/match-reads.ts";
import { listenToMatch } from "../arcade/watch-match.ts";
import type { Scope } from "../core/scope.ts";
import { perApp, type Services } from "../core/services.ts";
import { watch, type Updates } from "../players/watch.ts";
import { Follower } from "./follower.ts";
import { roundRunnerOf } from "./round-runner.ts";
import type { Watcher } from "./simulation.ts";

const followersOf = perApp(() => new Map<number, Follower>());

/** Returns the function that stops watching. */
function addWatcher(services: Services, match: Match, watcher: Watcher): () => void {
  requireCurrentRules(match);
  const followers = followersOf(services);
  const simulation =
    roundRunnerOf(services).rounds.get(match.id) ??
    getOrCreate(followers, match.id, () => new Follower(services.db, match));
  simulation.watchers.add(watcher);
  return () => {
    simulation.watchers.delete(watcher);
    if (simulation.watchers.size > 0 || !(simulation instanceof Follower)) return;
    simulation.stop();
    followers.delete(match.id);
  };
}

/**
 * Each signal is either a frame, which replaces any waiting one, or null, which means that the match must be read
 * again.
 */
export function watchFrames(scope: Scope, matchId: string): Updates<BallWarView> {
  let match: Match | null = null;
  let newest: BallWarView | undefined;
  let watcher: Watcher;
  let stopWatching: (() => void) | undefined;

  return watch<BallWarView | null, BallWarView>(scope, {
    listen(inbox) {
      watcher = (frame) => inbox.put("frame", (newest = frame));
      const stopListening = listenToMatch(
        scope,
        matchId,
        () => match,
        () => inbox.put("match", null),
      );
      return () => {
        stopListening();
        stopWatching?.();
      };
    },
    shared: (frame) => frame,
    async read(fresh) {
      match = await findMatch(fresh, matchId);
      if (!match) throw notFound("match");
      requireEngine(match, "BALLWAR");
      if (match.status === "RUNNING") {
        stopWatching ??= addWatcher(scope, match, watcher);
        return null;
      }
      // An abandoned round's stored state may be older than the last frame sent, and ticks must not run backwards.
      const stored = ballWar.view(match.state as unknown as Arena);
      return { value: newest && newest.tick > stored.tick ? newest : stored, isLast: true };
    },
  });
}
