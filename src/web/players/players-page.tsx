import type { ReactElement, ReactNode } from "react";
import { type PlayerRowFragment, Players } from "../generated/operations.ts";
import { Filters, TextFilter, useFilters } from "../ui/filters.tsx";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { PlayerBadges, PlayerLine } from "./player-line.tsx";

export function PlayerSearch({ actionsFor }: { actionsFor?: (player: PlayerRowFragment) => ReactNode }): ReactElement {
  const [params] = useFilters();
  return (
    <>
      <Filters>
        <TextFilter name="search" label="Username or name" />
      </Filters>
      <PagedList
        query={Players}
        variables={{ filter: { search: params.get("search") } }}
        pick={({ players }) => players}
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
