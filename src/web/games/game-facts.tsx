import type { ReactElement } from "react";
import { Link } from "react-router";
import type { GameRowFragment } from "../generated/operations.ts";
import { count } from "../ui/format.ts";

export function playerRange({
  minPlayers: min,
  maxPlayers: max,
}: Pick<GameRowFragment, "minPlayers" | "maxPlayers">): string | null {
  if (!max) return min ? `${min} or more players` : null;
  if (min === max) return count(max, "player");
  return min ? `${min}–${max} players` : `up to ${count(max, "player")}`;
}

export function yearOf({ year }: Pick<GameRowFragment, "year">): string | null {
  if (typeof year !== "number") return null;
  return year < 0 ? `${-year} BC` : String(year);
}

/** Tells a game from its namesakes. */
export function describeGame(game: Pick<GameRowFragment, "name" | "developer" | "year">): string {
  const details = [yearOf(game), game.developer].filter(Boolean).join(", ");
  return details ? `${game.name} (${details})` : game.name;
}

export function lengthOf({ minutes }: Pick<GameRowFragment, "minutes">): string | null {
  return minutes ? `${minutes} min` : null;
}

export function weightOf({ weight }: Pick<GameRowFragment, "weight">): string | null {
  return weight ? `${weight.toFixed(1)} of 5` : null;
}

export function GameLinks({ games }: { games: { id: string; name: string }[] }): ReactElement {
  return (
    <div className="chips">
      {games.map(({ id, name }) => (
        <Link key={id} className="chip" to={`/games/${id}`}>
          {name}
        </Link>
      ))}
    </div>
  );
}

export function GenreLinks({ game }: { game: GameRowFragment }): ReactElement {
  return (
    <div className="chips">
      {game.genres.map(({ id, name }) => (
        <Link key={id} className="chip" to={`/games?genre=${encodeURIComponent(name)}`}>
          {name}
        </Link>
      ))}
    </div>
  );
}
