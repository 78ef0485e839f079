import type { ReactElement, ReactNode } from "react";
import { type PlayerRowFragment, Players } from "../generated/operations.ts";
import { useFilters } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { SearchBar } from "../ui/search-bar.tsx";
import { PlayerBadges, PlayerLine } from "./player-line.tsx";

export function PlayerSearch({ actionsFor }: { actionsFor?: (player: PlayerRowFragment) => ReactNode }): ReactElement {
  const [params] = useFilters();
  return (
    <>
      <SearchBar name="search" label="Search by name or username" />
      <PagedList
        query={Players}
        variables={{ filter: { search: params.get("search") } }}
        pick={({ players }) => players}
        look="list tight"
        empty="No player matches."
      >
        {(player) => (
          <>
            <PlayerLine player={player} detail={player.region?.name} />
            <PlayerBadges player={player} />
            {actionsFor?.(player)}
          </>
        )}
      </PagedList>
    </>
  );
}

export function PlayersPage(): ReactElement {
  return (
    <Page title="Players">
      <PlayerSearch />
    </Page>
  );
}
