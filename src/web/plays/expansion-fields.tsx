import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useDebounce } from "use-debounce";
import { PickableGames } from "../generated/operations.ts";
import { RemovableChip } from "../ui/chip.tsx";
import { Field, useDraft } from "../ui/fields.tsx";
import { TYPING_PAUSE_MILLISECONDS } from "../ui/filters.tsx";
import { useTyped } from "../ui/form.tsx";

const MAX_OFFERED = 5;

type Game = { id: string; name: string };

/** Its form must have `expansionIds` among its saved values. */
export function ExpansionFields({ stored }: { stored: Game[] }): ReactElement {
  const draft = useDraft("expansionIds");
  const ids = (draft?.value ?? []) as string[];
  const { gameId } = useTyped();
  const [added, setAdded] = useState<Game[]>([]);
  const [typed, setTyped] = useState("");
  const [name] = useDebounce(typed.trim(), TYPING_PAUSE_MILLISECONDS);
  const found = useQuery(PickableGames, name ? { variables: { name } } : skipToken).data?.games.edges ?? [];
  const offered = found.map(({ node }) => node).filter(({ id }) => id !== gameId && !ids.includes(id));
  function add(game: Game): void {
    setAdded([...added, game]);
    draft?.set([...ids, game.id]);
    setTyped("");
  }
  return (
    <>
      <Field
        name="expansionSearch"
        label="Add an expansion"
        type="search"
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => void (event.key === "Enter" && event.preventDefault())}
      />
      {typed !== "" && offered.length > 0 && (
        <div className="actions">
          {offered.slice(0, MAX_OFFERED).map((game) => (
            <button key={game.id} type="button" className="button" onClick={() => add(game)}>
              {game.name}
            </button>
          ))}
        </div>
      )}
      {ids.length > 0 && (
        <div className="chips">
          {ids.map((id) => (
            <span key={id}>
              <input type="hidden" name="expansionIds" value={id} />
              <RemovableChip
                label={[...stored, ...added].find((game) => game.id === id)?.name ?? "A game"}
                onRemove={() => draft?.set(ids.filter((other) => other !== id))}
              />
            </span>
          ))}
        </div>
      )}
    </>
  );
}
