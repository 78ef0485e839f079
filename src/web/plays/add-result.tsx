import type { ReactElement } from "react";
import type { PlayResultInput } from "../generated/operations.ts";
import { usePlayerChoices } from "../players/player-choices.tsx";
import { type Found, Picker } from "../ui/picker.tsx";

interface Props {
  takenIds: unknown[];
  onAdd: (result: PlayResultInput) => void;
}

/** Offers the members that match what is typed, and the text itself as the name of someone with no account. */
export function AddResult({ takenIds, onAdd }: Props): ReactElement {
  function useChoices(search: string | null): Found {
    const { choices, error } = usePlayerChoices(search, takenIds);
    return {
      choices: choices && search ? [...choices, { id: "", name: search, detail: "as a guest" }] : choices,
      error,
    };
  }
  return (
    <Picker
      name="newPlayer"
      label="Add a player"
      placeholder="A member, or someone with no account"
      useChoices={useChoices}
      onPick={({ id, name }) => onAdd({ playerId: id || null, name })}
    />
  );
}
