import { skipToken, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { GameById, type SessionFilter } from "../generated/operations.ts";
import { RemovableChip } from "../ui/chip.tsx";
import { CheckboxFilter, Filters, SelectFilter, TextFilter, useFilters, useLinkWithFilters } from "../ui/filters.tsx";
import { startOfDay } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { MonthView } from "./month-view.tsx";
import { firstOfMonth } from "./month.ts";
import { OWN_SESSIONS, SessionList } from "./session-row.tsx";

const STATES: Record<string, SessionFilter> = {
  open: { state: "OPEN" },
  closed: { state: "CLOSED" },
  full: { state: "CLOSED", hasEnded: false },
  ended: { hasEnded: true },
};

function filterOf(params: URLSearchParams): SessionFilter {
  return {
    title: params.get("title"),
    gameId: params.get("gameId"),
    gameName: params.get("game"),
    username: params.get("player"),
    seriesId: params.get("series"),
    includeCancelled: params.has("cancelled"),
    ...(params.has("mine") && OWN_SESSIONS),
    ...STATES[params.get("state") ?? ""],
  };
}

/** With no day and no state, the list holds what is coming. */
function listFilterOf(params: URLSearchParams): SessionFilter {
  const [filter, from] = [filterOf(params), startOfDay(params.get("date"))];
  if (from) return { ...filter, from, to: startOfDay(params.get("date"), 1), overlapping: true };
  return STATES[params.get("state") ?? ""] ? filter : { ...filter, hasEnded: false };
}

function ViewSwitch({ isMonth }: { isMonth: boolean }): ReactElement {
  const [params] = useFilters();
  const linkWith = useLinkWithFilters();
  const month = params.get("date")?.slice(0, 7) ?? params.get("month");
  return (
    <nav className="segments" aria-label="View">
      <Link to={linkWith({ view: null, month: null })} aria-current={!isMonth}>
        List
      </Link>
      <Link to={linkWith({ view: "month", month, date: null })} aria-current={isMonth}>
        Month
      </Link>
    </nav>
  );
}

export function SessionsPage(): ReactElement {
  const [params, setFilter] = useFilters();
  const isMonth = params.get("view") === "month";
  const filter = isMonth ? filterOf(params) : listFilterOf(params);
  const game = useQuery(GameById, filter.gameId ? { variables: { id: filter.gameId } } : skipToken).data?.game;
  return (
    <Page
      title="Sessions"
      actions={
        <>
          <ViewSwitch isMonth={isMonth} />
          <Link className="button primary" to={filter.gameId ? `/games/${filter.gameId}/new-session` : "/sessions/new"}>
            Create session
          </Link>
        </>
      }
    >
      <div className="stack">
        <Filters>
          <TextFilter name="title" label="Title" />
          <TextFilter name="game" label="Game" />
          {!isMonth && <TextFilter name="date" label="Date" type="date" />}
          <SelectFilter
            name="state"
            label="State"
            options={[
              ["", isMonth || filter.from ? "Any" : "Coming"],
              ["open", "Open"],
              ["closed", "Closed"],
              ["full", "Full"],
              ["ended", "Ended"],
            ]}
          />
          <TextFilter name="player" label="Player's username" />
        </Filters>
        <div className="row">
          <CheckboxFilter name="mine" label="Only mine" />
          {!params.has("mine") && <CheckboxFilter name="cancelled" label="Cancelled ones too" />}
          {filter.gameId && <RemovableChip label={game?.name ?? "One game"} onRemove={() => setFilter("gameId", [])} />}
          {filter.seriesId && <RemovableChip label="One series" onRemove={() => setFilter("series", [])} />}
        </div>
      </div>
      {isMonth ? (
        <MonthView first={firstOfMonth(params.get("month"))} filter={filter} />
      ) : (
        <SessionList filter={filter} empty="No session matches. Loosen the search, or create one." />
      )}
    </Page>
  );
}
