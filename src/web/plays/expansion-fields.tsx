import { type ReactElement, useState } from "react";
import { useGameChoices } from "../games/game-picker.tsx";
import { RemovableChip } from "../ui/chip.tsx";
import { useDraft } from "../ui/fields.tsx";
import { useTyped } from "../ui/form.tsx";
import { Picker } from "../ui/picker.tsx";

type Game = { id: string; name: string };

/** Its form must have `expansionIds` among its saved values. */
export function ExpansionFields({ stored }: { stored: Game[] }): ReactElement {
  const draft = useDraft("expansionIds");
  const ids = (draft?.value ?? []) as string[];
  const { gameId } = useTyped();
  const [added, setAdded] = useState<Game[]>([]);
  function add(game: Game): void {
    setAdded([...added, game]);
    draft?.set([...ids, game.id]);
  }
  return (
    <>
      <Picker
        name="expansionIds"
        label="Add an expansion"
        useChoices={(search) => useGameChoices(search, [gameId, ...ids])}
        onPick={add}
      />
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
