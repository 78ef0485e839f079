import { type ReactElement, useSyncExternalStore } from "react";
import { joinWithDots } from "../../ui/format.ts";
import { Loading } from "../../ui/loaded.tsx";
import { Section } from "../../ui/page.tsx";
import type { Cast } from "./draw-arena.ts";
import type { FrameFeed } from "./frame-feed.ts";

export function formatClock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function Scoreboard({ feed, viewerId, players }: Cast & { feed: FrameFeed }): ReactElement {
  const standing = useSyncExternalStore(feed.subscribe, feed.getStanding);
  if (!standing) return <Loading />;
  const { secondsLeft, targetScore, scores } = standing;
  return (
    <Section
      title="Scores"
      isCard
      actions={
        <span className="clock figure" role="timer" aria-label="Time left">
          {formatClock(secondsLeft)}
        </span>
      }
    >
      <ol className="scores">
        {scores
          .toSorted((a, b) => b.score - a.score)
          .map(({ playerId, score, isOut, color }) => (
            <li key={playerId}>
              <span className="swatch" style={{ background: color }} />
              <span>
                {joinWithDots(
                  players.find(({ id }) => id === playerId)?.name ?? "A former member",
                  playerId === viewerId && "you",
                )}
              </span>
              {isOut && <span className="badge bad">Out</span>}
              <b className="figure">{score.toLocaleString()}</b>
            </li>
          ))}
      </ol>
      {targetScore !== null && <p className="muted">Score {targetScore.toLocaleString()} to win.</p>}
    </Section>
  );
}
