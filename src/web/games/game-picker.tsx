import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useIsHidden } from "../app/parts.tsx";
import { PickableGames } from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { useDraft } from "../ui/fields.tsx";
import { joinWithDots } from "../ui/format.ts";
import { type Choice, type Found, Picker } from "../ui/picker.tsx";
import { yearOf } from "./game-facts.tsx";

export function useGameChoices(search: string | null, exceptIds: unknown[]): Found {
  const isBuiltIn = useIsHidden("ARCADE") ? false : null;
  const { data, error } = useQuery(
    PickableGames,
    search === null ? skipToken : { variables: { name: search, isBuiltIn } },
  );
  const choices = data?.games.edges
    .filter(({ node }) => !exceptIds.includes(node.id))
    .map(({ node }) => ({
      id: node.id,
      name: node.name,
      detail: joinWithDots(yearOf(node), node.developer),
      picture: <Cover id={node.id} picture={node.picture} shape="tile" />,
    }));
  return { choices: search === null ? undefined : choices, error };
}

interface Props {
  name: string;
  required?: boolean;
  /** This game is chosen at first. */
  game?: { id: string; name: string } | undefined;
  /** This is what choosing no game is called. */
  none?: string;
  /** The game with this id is not on offer. */
  except?: string;
  /** Each of these is chosen with one tap. */
  likely?: { id: string; name: string }[] | undefined;
}

/** Its form value is a game's id. */
export function GamePicker({
  name,
  required = false,
  game,
  none = "None yet: an open night",
  except,
  likely = [],
}: Props): ReactElement {
  const draft = useDraft(name, game?.id ?? "");
  const [picked, setPicked] = useState<Choice>();
  const id = String(draft?.value ?? "");
  function pick(choice: Choice): void {
    setPicked(choice);
    draft?.set(choice.id);
  }
  function useChoices(search: string | null): Found {
    const { choices, error } = useGameChoices(search, [except]);
    return { choices: choices && !required && id && !search ? [{ id: "", name: none }, ...choices] : choices, error };
  }
  return (
    <>
      <input type="hidden" name={name} value={id} required={required} />
      <Picker
        {...{ name, draft, useChoices }}
        label="Game"
        placeholder={required ? "Type part of its name" : none}
        chosenName={id && [picked, game].find((each) => each?.id === id)?.name}
        rivalName={game?.name}
        onPick={pick}
      />
      {likely.length > 0 && (
        <div className="actions" role="group" aria-label="Likely games">
          {likely.map((each) => (
            <button
              key={each.id}
              type="button"
              className="pill"
              aria-pressed={each.id === id}
              onClick={() => pick(each)}
            >
              {each.name}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
