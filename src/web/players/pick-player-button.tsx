import { type ReactElement, useContext, useEffect, useState } from "react";
import { FormButton, type FormButtonProps } from "../ui/form-button.tsx";
import type { Values } from "../ui/form-values.ts";
import { FormContext } from "../ui/form.tsx";
import { type Choice, Picker } from "../ui/picker.tsx";
import { usePlayerChoices } from "./player-choices.tsx";

interface Props extends Pick<FormButtonProps, "label" | "title" | "submit" | "children"> {
  /** The players with these ids are not on offer. */
  except?: string[];
  onPick: (playerId: string, values: Values) => Promise<unknown>;
}

function PlayerField({ except }: Pick<Props, "except">): ReactElement {
  const [picked, setPicked] = useState<Choice>();
  useEffect(useContext(FormContext).recheck, [picked]);
  return (
    <>
      <input type="hidden" name="playerId" value={picked?.id ?? ""} required />
      <Picker
        name="playerId"
        label="Member"
        placeholder="Type part of their name"
        useChoices={(search) => usePlayerChoices(search, except)}
        chosenName={picked?.name}
        onPick={setPicked}
      />
    </>
  );
}

/** Asks for a member in a dialog, and hands on their id. */
export function PickPlayerButton({ submit = "Add", except, onPick, children, ...button }: Props): ReactElement {
  return (
    <FormButton {...button} submit={submit} onSubmit={(values) => onPick(values.text("playerId"), values)}>
      <PlayerField except={except} />
      {children}
    </FormButton>
  );
}
