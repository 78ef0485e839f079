import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useIsHidden } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { Games } from "../generated/operations.ts";
import { usePlayerName } from "../players/player-choices.tsx";
import type { Options } from "../ui/fields.tsx";
import { ChipFilter, SelectFilter, TextFilter, useFilters } from "../ui/filters.tsx";
import { count } from "../ui/format.ts";
import { Label } from "../ui/label.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { SearchBar } from "../ui/search-bar.tsx";
import { GameCard } from "./game-card.tsx";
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
  const isOwn = (params.get("player") ?? id) === id;
  const filter = {
    search: params.get("name"),
    developer: params.get("developer"),
    isBuiltIn: useIsHidden("ARCADE") ? false : null,
    genres: params.getAll("genre"),
    players: Number(params.get("players")) || null,
    maxMinutes: Number(params.get("minutes")) || null,
    maxWeight: Number(params.get("weight")) || null,
    isExpansion: params.has("kind") ? params.get("kind") === "expansions" : null,
    ownerId: shelf === "owned" ? (params.get("player") ?? id) : null,
    wantedById: shelf === "wanted" ? (params.get("player") ?? id) : null,
  };
  const ownerName = usePlayerName(isOwn ? null : params.get("player")) ?? "A member";
  const titles: Partial<Record<string, string>> = isOwn
    ? { owned: "Your shelf", wanted: "What you want to play" }
    : { owned: `${ownerName}'s shelf`, wanted: `What ${ownerName} wants to play` };
  return (
    <Page
      title={titles[shelf ?? ""] ?? "Games"}
      actions={
        <>
          <Link className="button primary" to="/games/new">
            <Label icon={Plus}>Add a game</Label>
          </Link>
          <Menu label="More" isCompact>
            <Link className="button" to="/import">
              Import my shelf
            </Link>
          </Menu>
        </>
      }
    >
      <SearchBar
        name="name"
        label="Search by name"
        folded={["developer", "players", "minutes", "weight", "kind", "genre"]}
        chips={
          <>
            <ChipFilter name="shelf" value="owned" label={isOwn ? "I own" : "They own"} />
            <ChipFilter name="shelf" value="wanted" label={isOwn ? "I want to play" : "They want to play"} />
          </>
        }
      >
        <SelectFilter name="players" label="Players" options={PLAYER_COUNTS} />
        <SelectFilter name="minutes" label="Time" options={TIMES} />
        <SelectFilter name="weight" label="Weight" options={WEIGHTS} />
        <SelectFilter name="kind" label="Kind" options={KINDS} />
        <TextFilter name="developer" label="Developer" />
        <GenreChips genres={filter.genres} onChange={(genres) => setFilter("genre", genres)} />
      </SearchBar>
      <PagedList
        query={Games}
        variables={{ filter }}
        pick={({ games }) => games}
        look="game-grid"
        empty="No game matches. Loosen the search, or add the game."
      >
        {(game) => <GameCard game={game} hasMarks={isOwn || !shelf} />}
      </PagedList>
    </Page>
  );
}
