import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import type { MatchRowFragment } from "../generated/operations.ts";
import { joinWithDots, formatInstant } from "../ui/format.ts";

export function namesOf(players: { name: string }[]): string {
  return new Intl.ListFormat("en").format(players.map(({ name }) => name));
}

/** Names a match's winners, among whom those who have deleted their accounts come last. */
export function namesOfWinners({ winners, winnerCount }: MatchRowFragment): string {
  const gone = winnerCount - winners.length;
  return namesOf(
    gone > 0 ? [...winners, { name: gone === 1 ? "a former member" : `${gone} former members` }] : winners,
  );
}

export function MatchBadge({ match }: { match: MatchRowFragment }): ReactElement {
  const { status, winnerCount } = match;
  if (status === "RUNNING") return <span className="badge good">Running</span>;
  if (winnerCount > 0) return <span className="badge gold">Won by {namesOfWinners(match)}</span>;
  return <span className="badge">{status === "ABANDONED" ? "Abandoned" : "No winner"}</span>;
}

export function MatchRow({ match }: { match: MatchRowFragment }): ReactElement {
  const viewer = useViewer();
  const { id, status, game, scenario, players, startedAt } = match;
  const isMine = players.some((player) => player.id === viewer.id);
  return (
    <>
      <div className="body">
        <div className="chips">
          <span className="title">{game.name}</span>
          <MatchBadge match={match} />
        </div>
        <p className="muted">{joinWithDots(scenario?.name, namesOf(players), formatInstant(startedAt))}</p>
      </div>
      <Link className={isMine && status === "RUNNING" ? "button primary" : "button"} to={`/arcade/matches/${id}`}>
        {status !== "RUNNING" ? "Replay" : isMine ? "Play" : "Watch"}
      </Link>
    </>
  );
}
