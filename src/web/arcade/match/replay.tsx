import { type ReactElement, useEffect, useState } from "react";
import type { MatchDetailsFragment } from "../../generated/operations.ts";
import { Interruption } from "./interruption.tsx";
import { useViewAt, type View } from "./use-view-at.ts";

/** Playback advances by `turns` every `milliseconds`. */
export interface Pace {
  turns: number;
  milliseconds: number;
  requestGap: number;
  describe: (turn: number) => string;
}

interface Props {
  match: MatchDetailsFragment;
  pace: Pace;
  onView: (view: View) => void;
}

export function Replay({ match: { id, turn: last }, pace, onView }: Props): ReactElement {
  const [turn, setTurn] = useState(last);
  const [wantsPlayback, setWantsPlayback] = useState(false);
  const { error, retry } = useViewAt({ id, turn: turn < last ? turn : null, gap: pace.requestGap, onView });
  const isPlaying = wantsPlayback && turn < last && error === undefined;

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => setTurn((shown) => Math.min(last, shown + pace.turns)), pace.milliseconds);
    return () => clearInterval(timer);
  }, [isPlaying, last, pace]);

  function toggle(): void {
    if (turn === last) setTurn(0);
    if (error !== undefined) retry();
    setWantsPlayback(!isPlaying);
  }
  function seek(to: number): void {
    setWantsPlayback(false);
    setTurn(to);
  }

  return (
    <>
      <div className="card replay">
        <button className="button" disabled={last === 0} onClick={toggle}>
          {isPlaying ? "Pause" : "Replay"}
        </button>
        <input
          type="range"
          aria-label="Position in the replay"
          aria-valuetext={pace.describe(turn)}
          max={last}
          value={turn}
          onChange={({ target }) => seek(target.valueAsNumber)}
        />
        <span className="muted figure">{pace.describe(turn)}</span>
      </div>
      <Interruption error={error} retry={retry} />
    </>
  );
}
