import { range } from "es-toolkit";
import type { ReactElement } from "react";
import { Link } from "react-router";
import type { MonthFragment } from "../generated/operations.ts";
import { count } from "../ui/format.ts";
import "./plays.css";

const MONTHS_SHOWN = 12;

export function percentOf(part: number, whole: number): string {
  return `${Math.round((100 * part) / whole)}%`;
}

/** Shows the twelve months up to the last that has a play. */
export function MonthChart({ months }: { months: MonthFragment[] }): ReactElement {
  const last = new Date(months.at(-1)?.month ?? Date.now());
  const columns = range(1 - MONTHS_SHOWN, 1).map((offset) => {
    const start = new Date(Date.UTC(last.getUTCFullYear(), last.getUTCMonth() + offset));
    return { start, plays: months.find(({ month }) => month === start.toISOString().slice(0, 10))?.plays ?? 0 };
  });
  const most = Math.max(1, ...columns.map(({ plays }) => plays));
  const nameOf = (start: Date, options: Intl.DateTimeFormatOptions): string =>
    start.toLocaleDateString(undefined, { timeZone: "UTC", ...options });
  const fullNameOf = (start: Date): string => nameOf(start, { month: "long", year: "numeric" });
  return (
    <figure className="card stack">
      <figcaption className="title">Plays by month, to {fullNameOf(last)}</figcaption>
      <div className="month-chart">
        {columns.map(({ start, plays }) => (
          <div key={start.getTime()} role="img" aria-label={`${fullNameOf(start)}: ${count(plays, "play")}`}>
            {plays > 0 && <b>{plays}</b>}
            <span style={{ height: `${(7 * plays) / most}rem` }} />
            <small>{nameOf(start, { month: "narrow" })}</small>
          </div>
        ))}
      </div>
    </figure>
  );
}

interface GameCount {
  game: { id: string; name: string };
  plays: number;
  wins: number;
}

/** Each bar's length is its plays, and its dark part their wins. */
export function WinChart({ title, counts }: { title: string; counts: GameCount[] }): ReactElement {
  const most = Math.max(...counts.map(({ plays }) => plays));
  return (
    <figure className="card stack">
      <figcaption className="title">{title}</figcaption>
      {counts.map(({ game, plays, wins }) => (
        <div key={game.id} className="win-bar">
          <Link to={`/games/${game.id}`}>{game.name}</Link>
          <small className="muted">
            {count(plays, "play")}, {percentOf(wins, plays)} won
          </small>
          <span style={{ width: percentOf(plays, most) }}>
            <span style={{ width: percentOf(wins, plays) }} />
          </span>
        </div>
      ))}
    </figure>
  );
}
