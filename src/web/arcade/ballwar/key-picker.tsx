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
  function bind(direction: Direction, event: KeyboardEvent): void {
    if (!isGameKey(event)) return;
    event.preventDefault();
    // If another direction has this key, the two swap keys, so that every direction keeps one.
    const holder = directionOf(keyOf(event), [own]) ?? direction;
    choose({ name, own: { ...own, [holder]: own[direction], [direction]: keyOf(event) } });
  }
  return (
    <>
      <Select
        name="keys"
        label="Keys"
        value={name}
        options={[...PRESETS.keys(), OWN_KEYS].map((option) => [option, option])}
        hint={name === OWN_KEYS ? "Press a key in each box, then leave the boxes to steer." : undefined}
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
