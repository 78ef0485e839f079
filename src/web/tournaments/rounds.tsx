import { range } from "es-toolkit";
import { type ReactElement, useEffect, useState } from "react";
import type * as api from "../generated/operations.ts";
import { joinWithDots } from "../ui/format.ts";
import { ResultButton } from "./report-result.tsx";
import "./tournaments.css";

export type Round = api.WholeTournamentFragment["rounds"][number];

export function PairingSeats({
  pairing: { seats, tableNumber, hasResult },
}: {
  pairing: api.PairingRowFragment;
}): ReactElement {
  const isDuel = seats.length === 2;
  return (
    <div className="pairing-seats">
      {seats.map(({ entrant, place, gamesWon, score }) => (
        <p key={entrant.id} className={place === 1 && tableNumber !== null ? "title" : undefined}>
          <span>{entrant.name}</span>{" "}
          <span>
            {tableNumber === null
              ? "bye"
              : hasResult &&
                joinWithDots(
                  isDuel && gamesWon !== null ? String(gamesWon) : `place ${place}`,
                  score !== null && `${score} points`,
                )}
          </span>
        </p>
      ))}
    </div>
  );
}

export function Pairings({ round, canReport }: { round: Round; canReport: boolean }): ReactElement {
  return (
    <ul className="list tight pairings">
      {round.pairings.map((pairing) => (
        <li key={pairing.id}>
          <span className={pairing.hasResult ? "place" : "place top"} title="Table">
            {pairing.tableNumber ?? "–"}
          </span>
          <PairingSeats pairing={pairing} />
          {canReport && pairing.tableNumber !== null && (
            <ResultButton pairing={pairing} isKnockout={round.isKnockout} />
          )}
        </li>
      ))}
    </ul>
  );
}

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

/** Draws the rounds that are still to be paired too. */
export function Bracket({ rounds }: { rounds: Round[] }): ReactElement | null {
  const played = rounds.filter(({ isKnockout }) => isKnockout);
  const depth = Math.ceil(Math.log2((played[0]?.pairings.at(-1)?.position ?? 0) + 1)) + 1;
  if (played.length === 0) return null;
  return (
    <div className="scrolls bracket" tabIndex={0} role="group" aria-label="Bracket">
      {range(Math.max(depth, played.length)).map((index) => (
        <div key={index}>
          <p className="list-heading">
            {LAST_ROUNDS[depth - 1 - index] ?? `Round ${played[index]?.number ?? "to come"}`}
          </p>
          <ol>
            {range(Math.max(2 ** (depth - 1 - index), played[index]?.pairings.length ?? 1)).map((slot) => {
              const pairing = played[index]?.pairings.find(({ position }) => position === slot);
              return (
                <li key={slot}>
                  <div className="card">
                    {pairing ? <PairingSeats pairing={pairing} /> : <p className="muted">–</p>}
                  </div>
                </li>
              );
            })}
          </ol>
        </div>
      ))}
    </div>
  );
}

/** It stops once the round has all its results. */
export function RoundClock({ round: { endsAt, pairings } }: { round: Round }): ReactElement | null {
  const [now, setNow] = useState(Date.now);
  const isRunning = Boolean(endsAt) && pairings.some(({ hasResult }) => !hasResult);
  useEffect(() => {
    setNow(Date.now());
    const timer = isRunning ? setInterval(() => setNow(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  if (!endsAt || !isRunning) return null;
  const seconds = Math.ceil((Date.parse(endsAt) - now) / 1000);
  return (
    <span role="timer">
      {seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "Time is up"}
    </span>
  );
}
