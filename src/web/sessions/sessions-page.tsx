import { skipToken, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { GameById, type SessionFilter } from "../generated/operations.ts";
import { RemovableChip } from "../ui/chip.tsx";
import { Filters, SelectFilter, TextFilter, useFilters } from "../ui/filters.tsx";
import { startOfDay } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { SessionList } from "./session-row.tsx";

const STATES: Record<string, SessionFilter> = {
  open: { state: "OPEN" },
  closed: { state: "CLOSED" },
  full: { state: "CLOSED", hasEnded: false },
  ended: { hasEnded: true },
};

function filterOf(params: URLSearchParams): SessionFilter {
  const from = startOfDay(params.get("date"));
  return {
    gameId: params.get("gameId"),
    gameName: params.get("game"),
    username: params.get("player"),
    seriesId: params.get("series"),
    from,
    to: startOfDay(params.get("date"), 1),
    ...(STATES[params.get("state") ?? ""] ?? (from ? {} : { hasEnded: false })),
  };
}

export function SessionsPage(): ReactElement {
  const [params, setFilter] = useFilters();
  const filter = filterOf(params);
  const game = useQuery(GameById, filter.gameId ? { variables: { id: filter.gameId } } : skipToken).data?.game;
  return (
    <Page
      title="Sessions"
      actions={
        <Link className="button primary" to={filter.gameId ? `/games/${filter.gameId}/new-session` : "/games"}>
          Create session
        </Link>
      }
    >
      <Filters>
        <TextFilter name="game" label="Game" />
        <TextFilter name="date" label="Date" type="date" />
        <SelectFilter
          name="state"
          label="State"
          options={[
            ["", filter.from ? "Any" : "Coming"],
            ["open", "Open"],
            ["closed", "Closed"],
            ["full", "Full"],
            ["ended", "Ended"],
          ]}
        />
        <TextFilter name="player" label="Player's username" />
      </Filters>
      {(filter.gameId ?? filter.seriesId) && (
        <div className="chips">
          {filter.gameId && <RemovableChip label={game?.name ?? "One game"} onRemove={() => setFilter("gameId", [])} />}
          {filter.seriesId && <RemovableChip label="One series" onRemove={() => setFilter("series", [])} />}
        </div>
      )}
      <SessionList filter={filter} empty="No session matches. Loosen the search, or create one." />
    </Page>
  );
}
