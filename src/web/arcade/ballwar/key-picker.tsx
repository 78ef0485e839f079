import type { KeyboardEvent, ReactElement } from "react";
import { Field, Select } from "../../ui/fields.tsx";
import { type Direction, directionOf, DIRECTIONS, isGameKey, keyLabel, keyOf } from "../game-keys.ts";
import { type KeyChoice, OWN_KEYS, PRESETS } from "./key-choice.ts";
import { labelOf } from "./label-of.ts";

export function KeyPicker({
  choice,
  choose,
}: {
  choice: KeyChoice;
  choose: (choice: KeyChoice) => void;
}): ReactElement {
  const { name, own } = choice;
  function bind(direction: Direction, event: KeyboardEvent<HTMLElement>): void {
    if (!isGameKey(event)) return;
    event.preventDefault();
    // If another direction has this key, the two swap keys, so that every direction keeps one.
    const holder = directionOf(keyOf(event), [own]) ?? direction;
    choose({ name, own: { ...own, [holder]: own[direction], [direction]: keyOf(event) } });
    // The focus moves on to the next box and then leaves them, so that the keys steer.
    const next = event.currentTarget.parentElement?.nextElementSibling?.querySelector("input");
    if (next) next.focus();
    else event.currentTarget.blur();
  }
  return (
    <>
      <Select
        name="keys"
        label="Keys"
        value={name}
        options={[...PRESETS.keys(), OWN_KEYS].map((option) => [option, option])}
        hint={name === OWN_KEYS ? "Choose the first box, and press a key for each in turn." : undefined}
        onChange={({ target }) => choose({ own, name: target.value })}
      />
      {name === OWN_KEYS && (
        <div className="own-keys">
          {DIRECTIONS.map((direction) => (
            <Field
              key={direction}
              name={direction}
              label={labelOf(direction)}
              readOnly
              value={keyLabel(own[direction])}
              onKeyDown={(event) => bind(direction, event)}
            />
          ))}
        </div>
      )}
    </>
  );
}
