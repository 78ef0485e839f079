import { compact } from "es-toolkit";
import type { ReactElement } from "react";
import type * as api from "../generated/operations.ts";
import { wordPoints } from "./tournament-words.ts";
import "./tournaments.css";

type Tournament = api.WholeTournamentFragment;

const RATES = {
  opponentWinRate: ["OW", "Opponents' win rate: the share of the possible points that each opponent won, averaged."],
  gameWinRate: ["GW", "Game win rate: a game gives 3 for a win and 1 for a draw, out of 3."],
  opponentGameWinRate: ["OGW", "Opponents' game win rate, averaged."],
} as const;

function ratesOf({ format, tableSize }: Tournament): (keyof typeof RATES)[] {
  if (format === "KNOCKOUT") return [];
  return tableSize === 2 ? ["opponentWinRate", "gameWinRate", "opponentGameWinRate"] : ["opponentWinRate"];
}

export function StandingsTable({ tournament }: { tournament: Tournament }): ReactElement {
  const rates = ratesOf(tournament);
  const hasPoints = tournament.format !== "KNOCKOUT";
  return (
    <div className="card scrolls" tabIndex={0} role="group" aria-label="The table">
      <table className="standings">
        <thead>
          <tr>
            <th>#</th>
            <th>Name</th>
            {hasPoints && <th>Points</th>}
            <th>W–L–D</th>
            {rates.map((rate) => (
              <th key={rate}>
                <abbr title={RATES[rate][1]}>{RATES[rate][0]}</abbr>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tournament.standings.map(({ entrant, place, points, wins, losses, draws, ...row }) => (
            <tr key={entrant.id} aria-current={entrant.id === tournament.viewerEntrant?.id}>
              <td>{place}</td>
              <td>
                {entrant.name} {entrant.hasDropped && <span className="muted">(dropped)</span>}
              </td>
              {hasPoints && <td>{wordPoints(points)}</td>}
              <td>{`${wins}–${losses}–${draws}`}</td>
              {rates.map((rate) => (
                <td key={rate}>{(100 * (row[rate] ?? 0)).toFixed(1)}%</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Tiebreaks({ tournament }: { tournament: Tournament }): ReactElement {
  const { format, tableSize, placePoints, rounds } = tournament;
  const points =
    tableSize === 2
      ? `Points: 3 for a win, and 1 for a draw. ${format === "SWISS" ? "A bye is a 2–0 win, and no opponent." : "A bye gives none."}`
      : `Points by place: ${placePoints.map(wordPoints).join(", ")}. Ties split them, and at a short table they are spread so that a seat is worth as much.`;
  const steps = compact([
    (format === "KNOCKOUT" || rounds.some(({ isKnockout }) => isKnockout)) && "How far they got in the knockout.",
    format !== "KNOCKOUT" && points,
    format === "ROUND_ROBIN" && "The points from the games between those who are tied.",
    ...ratesOf(tournament).map((rate) => `${RATES[rate][1]} (${RATES[rate][0]})`),
  ]);
  return (
    <details className="tiebreaks">
      <summary>What decides the order</summary>
      <ol>
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <p>
        {ratesOf(tournament).length > 1 && "No one's own rate counts as less than a third. "}
        Those who are still equal share a place.
      </p>
    </details>
  );
}
