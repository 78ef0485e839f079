import type { ReactElement } from "react";
import { useViewer } from "../../app/viewer.tsx";
import { type MatchDetailsFragment, StartAdventure, StartBallWar, StartMaze } from "../../generated/operations.ts";
import { Action } from "../../ui/action.tsx";
import { namesOf } from "../match-row.tsx";
import { useStart, useStartAlone } from "../use-start.ts";

interface Props {
  match: MatchDetailsFragment;
  isPlayer: boolean;
}

function verdictOf({ status, winners }: MatchDetailsFragment, viewerId: string): string {
  if (status === "ABANDONED") return "The match was abandoned.";
  if (winners.length === 0) return "The match is over, with no winner.";
  if (!winners.some(({ id }) => id === viewerId)) return `${namesOf(winners)} won.`;
  return winners.length === 1 ? "You won!" : "You share the win!";
}

/** Returns null if the viewer cannot start another match like this one. */
function useRematch({
  match: { view, game, scenario, session, players },
  isPlayer,
}: Props): (() => Promise<void>) | null {
  const [start, startAlone] = [useStart(), useStartAlone()];
  const sessionId = session && !session.hasEnded ? session.id : undefined;
  if (view.__typename === "BallWarView") {
    if (sessionId && session?.viewerCanManage) return () => start(StartBallWar, { sessionId });
    return isPlayer && players.length === 1 ? () => startAlone(game.id) : null;
  }
  if (!isPlayer) return null;
  const where = { scenarioId: scenario?.id, sessionId };
  if (view.__typename === "MazeView") return () => start(StartMaze, where);
  return () => start(StartAdventure, { ...where, characterName: view.characterName });
}

export function Outcome(props: Props): ReactElement {
  const rematch = useRematch(props);
  return (
    <div className="notice outcome">
      <p role="status">{verdictOf(props.match, useViewer().id)}</p>
      {rematch && (
        <Action tone="primary" run={rematch}>
          Play again
        </Action>
      )}
    </div>
  );
}
