import { useQuery } from "@apollo/client/react";
import { countBy } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { useDebounce } from "use-debounce";
import { PickableGames } from "../generated/operations.ts";
import { Field, type Options, Select } from "../ui/fields.tsx";
import { TYPING_PAUSE_MILLISECONDS } from "../ui/filters.tsx";
import { useTyped } from "../ui/form.tsx";
import { describeGame } from "./game-facts.tsx";

interface Props {
  name: string;
  required?: boolean;
  /** This game is chosen at first, and is always on offer. */
  game?: { id: string; name: string } | undefined;
  /** The game with this id is not on offer. */
  except?: string;
}

/** Its form value is a game's id. A catalogue that is too long for one list gets a search beside it. */
export function GamePicker({ name, required = false, game, except }: Props): ReactElement {
  const [typed, setTyped] = useState("");
  const [search] = useDebounce(typed, TYPING_PAUSE_MILLISECONDS);
  const [picked, setPicked] = useState<Options[number]>();
  const { data, previousData, error } = useQuery(PickableGames, { variables: { name: search } });
  const { edges = [], pageInfo } = (data ?? previousData)?.games ?? {};
  const [needsSearch, setNeedsSearch] = useState(false);
  if (pageInfo?.hasNextPage && !needsSearch) setNeedsSearch(true);

  const namesakes = countBy(edges, ({ node }) => node.name);
  const games: Options = edges
    .filter(({ node }) => node.id !== except)
    .map(({ node }) => [node.id, namesakes[node.name] === 1 ? node.name : describeGame(node)]);
  // The pick outlasts a search that does not find it.
  for (const kept of [picked, game && ([game.id, game.name] satisfies Options[number])]) {
    if (kept && !games.some(([id]) => id === kept[0])) games.unshift(kept);
  }
  const pickedId = useTyped()[name];
  const shown = games.find(([id]) => id === pickedId);
  if (shown?.[0] !== picked?.[0]) setPicked(shown);
  return (
    <>
      {needsSearch && (
        <Field
          name={`${name}Search`}
          label="Find a game"
          type="search"
          autoComplete="off"
          isShort
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => void (event.key === "Enter" && event.preventDefault())}
        />
      )}
      <Select
        {...{ name, required }}
        label="Game"
        hint={error ? "The games could not be loaded." : data && games.length === 0 ? "No game was found." : undefined}
        isShort={needsSearch}
        options={[["", required ? "Choose a game" : "None yet: an open night"], ...games]}
        defaultValue={game?.id ?? ""}
      />
    </>
  );
}
