import { useQuery } from "@apollo/client/react";
import { type ReactElement, useContext, useEffect, useId, useState } from "react";
import { Genres } from "../generated/operations.ts";
import { RemovableChip } from "../ui/chip.tsx";
import { FieldFrame } from "../ui/fields.tsx";
import { FormContext } from "../ui/form.tsx";

interface Props {
  genres: string[];
  onChange: (genres: string[]) => void;
}

/** Its form value is the chips, together with any text that has been typed and not yet added. */
export function GenreChips({ genres, onChange }: Props): ReactElement {
  const listId = useId();
  const [typed, setTyped] = useState("");
  const { data, previousData } = useQuery(Genres, { variables: { search: typed } });
  const suggestions = (data ?? previousData)?.genres.edges.map(({ node }) => node.name) ?? [];
  useEffect(useContext(FormContext).recheck, [genres.length]);

  function add(text: string): void {
    const isSame = (other: string): boolean => other.toLowerCase() === text.trim().toLowerCase();
    if (text.trim() !== "" && !genres.some(isSame)) onChange([...genres, suggestions.find(isSame) ?? text.trim()]);
    setTyped("");
  }

  return (
    <FieldFrame name="genres" label="Genres">
      {(control) => (
        <>
          <div className="joined">
            <input
              {...control}
              name="genres"
              list={listId}
              autoComplete="off"

              value={typed}
              onChange={({ target, nativeEvent }) => {
                const isPicked =
                  !(nativeEvent instanceof InputEvent) || nativeEvent.inputType === "insertReplacementText";
                if (isPicked && suggestions.includes(target.value)) add(target.value);
                else setTyped(target.value);
              }}
              onKeyDown={(event) => {
                if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
                event.preventDefault();
                add(typed);
              }}
            />
            <button type="button" className="button" onClick={() => add(typed)}>
              Add
            </button>
          </div>
          <datalist id={listId}>
            {suggestions.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          <div className="chips">
            {genres.map((name) => (
              <span key={name}>
                <input type="hidden" name="genres" value={name} />
                <RemovableChip label={name} onRemove={() => onChange(genres.filter((other) => other !== name))} />
              </span>
            ))}
          </div>
        </>
      )}
    </FieldFrame>
  );
}
