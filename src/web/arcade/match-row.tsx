import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import type { MatchRowFragment } from "../generated/operations.ts";
import { joinWithDots, formatInstant } from "../ui/format.ts";

export function namesOf(players: { name: string }[]): string {
  return new Intl.ListFormat("en").format(players.map(({ name }) => name));
}

export function MatchBadge({ match: { status, winners } }: { match: MatchRowFragment }): ReactElement {
  if (status === "RUNNING") return <span className="badge good">Running</span>;
  if (winners.length > 0) return <span className="badge gold">Won by {namesOf(winners)}</span>;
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
