import { type ReactElement, useEffect, useState, useSyncExternalStore } from "react";
import type { MatchDetailsFragment } from "../../generated/operations.ts";
import { useViewAt } from "../match/use-view-at.ts";
import type { FrameFeed } from "./frame-feed.ts";

/** Counts the seconds to a round's first tick. No frame comes until then, so it fetches the arena as it stands. */
export function Countdown({ match, feed }: { match: MatchDetailsFragment; feed: FrameFeed }): ReactElement | null {
  const [seconds, setSeconds] = useState(match.secondsToStart);
  const hasBegun = useSyncExternalStore(feed.subscribe, () => feed.getStanding()?.hasBegun);
  useViewAt({
    id: match.id,
    turn: null,
    gap: 0,
    onView: (view) => view.__typename === "BallWarView" && !feed.getStanding() && feed.push(view),
  });
  useEffect(() => {
    if (hasBegun) return;
    const endsAt = performance.now() + match.secondsToStart * 1000;
    const timer = setInterval(() => setSeconds(Math.ceil((endsAt - performance.now()) / 1000)), 100);
    return () => clearInterval(timer);
  }, [match.secondsToStart, hasBegun]);
  if (hasBegun || seconds <= 0) return null;
  return (
    <p className="countdown figure" role="status">
      Starting in {Math.ceil(seconds)}
    </p>
  );
}
