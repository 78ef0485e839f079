import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { GameById, type GameRowFragment } from "../generated/operations.ts";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Missing } from "../ui/page.tsx";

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

/** Loads the game whose id is in the URL. */
export function WithGame({ children }: { children: (game: GameRowFragment) => ReactElement }): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(GameById, { variables: { id } })}>
      {({ game }) => (game ? children(game) : <Missing what="game" />)}
    </Loaded>
  );
}
