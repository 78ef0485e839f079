import { skipToken, useQuery } from "@apollo/client/react";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { GameName, type SessionFilter } from "../generated/operations.ts";
import { usePlayerChoices, usePlayerName } from "../players/player-choices.tsx";
import { RemovableChip } from "../ui/chip.tsx";
import {
  CheckboxFilter,
  ChipFilter,
  SelectFilter,
  TextFilter,
  useFilters,
  useLinkWithFilters,
} from "../ui/filters.tsx";
import { startOfDay } from "../ui/format.ts";
import { Label } from "../ui/label.tsx";
import { Page } from "../ui/page.tsx";
import { Picker } from "../ui/picker.tsx";
import { SearchBar } from "../ui/search-bar.tsx";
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
    search: params.get("search"),
    title: params.get("title"),
    playerId: params.get("playerId"),
    gameId: params.get("gameId"),
    gameName: params.get("game"),
    username: params.get("player"),
    seriesId: params.get("series"),
    includeCancelled: params.has("cancelled"),
    ...(params.has("mine") && OWN_SESSIONS),
    ...STATES[params.get("state") ?? ""],
  };
}

/** With no day and no state, the list holds what is coming. A day holds all that the month shows on it. */
function listFilterOf(params: URLSearchParams): SessionFilter {
  const [filter, from] = [filterOf(params), startOfDay(params.get("date"))];
  if (from)
    return { ...filter, from, to: startOfDay(params.get("date"), 1), overlapping: true, includeCancelled: true };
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

function PlayerFilter(): ReactElement {
  const [params, set] = useFilters();
  const name = usePlayerName(params.get("playerId"));
  return (
    <Picker
      name="playerId"
      label="With"
      placeholder="Anyone"
      useChoices={usePlayerChoices}
      chosenName={name}
      onPick={({ id }) => set("playerId", [id])}
    />
  );
}

/** Shows the filters that a link has set and that no field holds, so that each can be taken off. */
function SetFilters(): ReactElement {
  const [params, set] = useFilters();
  const gameId = params.get("gameId");
  const game = useQuery(GameName, gameId ? { variables: { id: gameId } } : skipToken).data?.game;
  const labels = {
    gameId: game?.name ?? "One game",
    playerId: `With ${usePlayerName(params.get("playerId")) ?? "one player"}`,
    series: "One series",
    title: `Title: ${params.get("title")}`,
    game: `Game: ${params.get("game")}`,
    player: `Username: ${params.get("player")}`,
  };
  return (
    <>
      {Object.entries(labels).map(
        ([name, label]) =>
          params.has(name) && <RemovableChip key={name} label={label} onRemove={() => set(name, [])} />,
      )}
    </>
  );
}

export function SessionsPage(): ReactElement {
  const [params] = useFilters();
  const isMonth = params.get("view") === "month";
  const filter = isMonth ? filterOf(params) : listFilterOf(params);
  return (
    <Page
      title="Sessions"
      actions={
        <Link className="button primary" to={filter.gameId ? `/games/${filter.gameId}/new-session` : "/sessions/new"}>
          <Label icon={Plus}>Create session</Label>
        </Link>
      }
    >
      <SearchBar
        name="search"
        label="Search by title or game"
        folded={["date", "cancelled"]}
        chips={
          <>
            <ChipFilter name="mine" label="Mine" />
            <ChipFilter name="state" value="open" label="Open" />
            <ChipFilter name="state" value="ended" label="Past" />
            <SetFilters />
            <ViewSwitch isMonth={isMonth} />
          </>
        }
      >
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
        <PlayerFilter />
        {!params.has("mine") && !filter.from && <CheckboxFilter name="cancelled" label="Cancelled ones too" />}
      </SearchBar>
      {isMonth ? (
        <MonthView first={firstOfMonth(params.get("month"))} filter={filter} />
      ) : (
        <SessionList filter={filter} empty="No session matches. Loosen the search, or create one." />
      )}
    </Page>
  );
}
