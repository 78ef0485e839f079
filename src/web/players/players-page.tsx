import type { ReactElement } from "react";
import { useIsShown } from "../app/parts.tsx";
import { Players } from "../generated/operations.ts";
import { useFilters } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { SearchBar } from "../ui/search-bar.tsx";
import { PlayerBadges, PlayerLine } from "./player-line.tsx";

export function PlayersPage(): ReactElement {
  const [params] = useFilters();
  const hasRegions = useIsShown("QUESTS");
  return (
    <Page title="Players">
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
            <PlayerLine player={player} detail={hasRegions ? player.region?.name : undefined} />
            <PlayerBadges player={player} />
          </>
        )}
      </PagedList>
    </Page>
  );
}
