import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { Games } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { ShelfButtons } from "../shelves/shelf-buttons.tsx";
import type { Options } from "../ui/fields.tsx";
import { Filters, SelectFilter, TextFilter, useFilters } from "../ui/filters.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { GenreLinks, lengthOf, playerRange, yearOf } from "./game-facts.tsx";
import { GenreChips } from "./genre-chips.tsx";

const PLAYER_COUNTS: Options = [
  ["", "Any number"],
  ...[1, 2, 3, 4, 5, 6, 7, 8, 10, 12].map((players): Options[number] => [String(players), count(players, "player")]),
];
const TIMES: Options = [
  ["", "Any length"],
  ...[15, 30, 45, 60, 90, 120, 180].map((minutes): Options[number] => [String(minutes), `Up to ${minutes} min`]),
];
const WEIGHTS: Options = [
  ["", "Any weight"],
  ["2", "Light, up to 2"],
  ["3", "Medium, up to 3"],
  ["4", "Heavy, up to 4"],
];
const KINDS: Options = [
  ["", "Any kind"],
  ["games", "No expansions"],
  ["expansions", "Only expansions"],
];

export function GamesPage(): ReactElement {
  const [params, setFilter] = useFilters();
  const { id } = useViewer();
  const shelf = params.get("shelf");
  const filter = {
    search: params.get("name"),
    developer: params.get("developer"),
    genres: params.getAll("genre"),
    players: Number(params.get("players")) || null,
    maxMinutes: Number(params.get("minutes")) || null,
    maxWeight: Number(params.get("weight")) || null,
    isExpansion: params.has("kind") ? params.get("kind") === "expansions" : null,
    ownerId: shelf === "owned" ? (params.get("player") ?? id) : null,
    wantedById: shelf === "wanted" ? (params.get("player") ?? id) : null,
  };
  const isOwn = (params.get("player") ?? id) === id;
  return (
    <Page
      title="Games"
      actions={
        <>
          <Link className="button" to="/import">
            Import my shelf
          </Link>
          <Link className="button primary" to="/games/new">
            Add a game
          </Link>
        </>
      }
    >
      <Filters>
        <TextFilter name="name" label="Name" />
        <TextFilter name="developer" label="Developer" />
        <SelectFilter
          name="shelf"
          label="Shelf"
          options={[
            ["", "All games"],
            ["owned", isOwn ? "That I own" : "That they own"],
            ["wanted", isOwn ? "That I want to play" : "That they want to play"],
          ]}
        />
        <SelectFilter name="players" label="Players" options={PLAYER_COUNTS} />
        <SelectFilter name="minutes" label="Time" options={TIMES} />
        <SelectFilter name="weight" label="Weight" options={WEIGHTS} />
        <SelectFilter name="kind" label="Kind" options={KINDS} />
        <GenreChips genres={filter.genres} onChange={(genres) => setFilter("genre", genres)} />
      </Filters>
      <PagedList
        query={Games}
        variables={{ filter }}
        pick={({ games }) => games}
        empty="No game matches. Loosen the search, or add the game."
      >
        {(game) => (
          <>
            <Cover id={game.id} picture={game.picture} shape="tile" />
            <div className="body">
              <Link className="title" to={`/games/${game.id}`}>
                {game.name}
              </Link>
              <p className="muted">
                {joinWithDots(
                  game.developer,
                  yearOf(game),
                  playerRange(game),
                  lengthOf(game),
                  game.isExpansion && "Expansion",
                )}
              </p>
              <GenreLinks game={game} />
            </div>
            <ShelfButtons game={game} />
            <Link className="button" to={`/games/${game.id}/new-session`}>
              Create session
            </Link>
          </>
        )}
      </PagedList>
    </Page>
  );
}
