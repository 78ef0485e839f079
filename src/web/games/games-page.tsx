import type { ReactElement } from "react";
import { Link } from "react-router";
import { Games } from "../generated/operations.ts";
import { Filters, TextFilter, useFilters } from "../ui/filters.tsx";
import { joinWithDots } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { GenreLinks, playerRange, yearOf } from "./game-facts.tsx";
import { GenreChips } from "./genre-chips.tsx";

export function GamesPage(): ReactElement {
  const [params, setFilter] = useFilters();
  const filter = { name: params.get("name"), developer: params.get("developer"), genres: params.getAll("genre") };
  return (
    <Page
      title="Games"
      actions={
        <Link className="button primary" to="/games/new">
          Add a game
        </Link>
      }
    >
      <Filters>
        <TextFilter name="name" label="Name" />
        <TextFilter name="developer" label="Developer" />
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
            <div className="body">
              <Link className="title" to={`/games/${game.id}`}>
                {game.name}
              </Link>
              <p className="muted">{joinWithDots(game.developer, yearOf(game), playerRange(game))}</p>
            </div>
            <GenreLinks game={game} />
            <Link className="button" to={`/games/${game.id}/new-session`}>
              Create session
            </Link>
          </>
        )}
      </PagedList>
    </Page>
  );
}
