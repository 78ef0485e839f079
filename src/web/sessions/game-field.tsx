import { useQuery } from "@apollo/client/react";
import { uniqBy } from "es-toolkit";
import { type ReactElement, useState } from "react";
import { useDebounce } from "use-debounce";
import { GameChoices } from "../generated/operations.ts";
import { Field, type Options, Select } from "../ui/fields.tsx";
import { useTyped } from "../ui/form.tsx";

const TYPING_PAUSE_MILLISECONDS = 250;

interface Choice {
  id: string;
  name: string;
}

/** Chooses a game as `gameId`, or none for an open night. A library too long for one list gets a search. */
export function GameField({ game }: { game?: Choice | undefined }): ReactElement {
  const [search, setSearch] = useState<string>();
  // The chosen game stays on offer when a search no longer finds it.
  const [kept, setKept] = useState<Choice>();
  const [name] = useDebounce(search?.trim() || null, TYPING_PAUSE_MILLISECONDS);
  const { data, previousData } = useQuery(GameChoices, { variables: { name } });
  const found = (data ?? previousData)?.games;
  const offered = [game, kept, ...(found?.edges.map(({ node }) => node) ?? [])].filter(
    (choice) => choice !== undefined,
  );
  const options: Options = uniqBy(offered, ({ id }) => id).map(({ id, name }) => [id, name]);
  const { gameId } = useTyped();
  if (gameId && kept?.id !== gameId && offered.some(({ id }) => id === gameId)) {
    setKept(offered.find(({ id }) => id === gameId));
  }
  return (
    <>
      {(search !== undefined || found?.pageInfo.hasNextPage) && (
        <Field
          name="gameSearch"
          label="Search the library"
          type="search"
          autoComplete="off"
          hint="This narrows the list of games below."
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={(event) => void (event.key === "Enter" && event.preventDefault())}
        />
      )}
      <Select
        name="gameId"
        label="Game"
        defaultValue={game?.id ?? ""}
        options={[["", "None yet: an open night"], ...options]}
      />
    </>
  );
}
