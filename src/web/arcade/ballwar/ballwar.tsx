import { useSubscription } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useViewer } from "../../app/viewer.tsx";
import { BallWarFrames } from "../../generated/operations.ts";
import type { GameProps } from "../match/game-props.ts";
import { Interruption } from "../match/interruption.tsx";
import { type Pace, Replay } from "../match/replay.tsx";
import { Arena } from "./arena.tsx";
import { Countdown } from "./countdown.tsx";
import { FrameFeed, TICKS_PER_SECOND } from "./frame-feed.ts";
import { keySetsOf, useKeyChoice } from "./key-choice.ts";
import { KeyPicker } from "./key-picker.tsx";
import { RecipePanel, SwitcherPanel } from "./owner-panel.tsx";
import { formatClock, Scoreboard } from "./scoreboard.tsx";
import { useSteering } from "./use-steering.ts";

/**
 * A BallWar view costs more than the other games' views, so its replay asks less often to stay within the rate limit.
 */
const PACE: Pace = {
  turns: 9,
  milliseconds: 300,
  requestGap: 270,
  describe: (tick) => formatClock(tick / TICKS_PER_SECOND),
};

function LiveFrames({ matchId, feed }: { matchId: string; feed: FrameFeed }): ReactElement {
  const [error, setError] = useState<unknown>();
  const { restart } = useSubscription(BallWarFrames, {
    variables: { matchId },
    fetchPolicy: "no-cache",
    ignoreResults: true,
    onData: ({ data: { data } }) => data && feed.push(data.ballWarFrames),
    onError: setError,
  });
  function retry(): void {
    setError(undefined);
    restart();
  }
  return <Interruption error={error} retry={retry} />;
}

export function BallWar({ match, isPlaying }: GameProps): ReactElement {
  const [feed] = useState(() => new FrameFeed());
  const [keys, chooseKeys] = useKeyChoice();
  const dragHandlers = useSteering(match.id, keySetsOf(keys), isPlaying);
  const scene = { feed, viewerId: useViewer().id, players: match.players };
  const isRunning = match.status === "RUNNING";
  const isPlayer = match.players.some(({ id }) => id === scene.viewerId);
  const isOverseen = isRunning && (match.session?.viewerCanManage ?? (isPlayer && match.players.length === 1));
  return (
    <>
      {isRunning ? (
        <LiveFrames matchId={match.id} feed={feed} />
      ) : (
        <Replay match={match} pace={PACE} onView={(view) => view.__typename === "BallWarView" && feed.push(view)} />
      )}
      <div className="stage">
        <div className={isPlaying ? "stack field-of-play steerable" : "stack field-of-play"} {...dragHandlers}>
          <Arena {...scene} />
          {isRunning && match.secondsToStart > 0 && <Countdown match={match} feed={feed} />}
          {isPlaying && <p className="touchpad">Drag here or on the arena to steer</p>}
        </div>
        <div className="stack">
          <Scoreboard {...scene} />
          {isPlayer && (
            <div className="card stack">
              <KeyPicker choice={keys} choose={chooseKeys} />
              <p className="muted">Or drag on the arena. Eat the smaller balls, and beware of planets and triangles.</p>
            </div>
          )}
        </div>
        {isOverseen && (
          <>
            <RecipePanel matchId={match.id} />
            <SwitcherPanel matchId={match.id} feed={feed} />
          </>
        )}
      </div>
    </>
  );
}
