import { type ReactElement, useContext, useEffect, useState } from "react";
import type { BallBehavior } from "../../generated/operations.ts";
import type { Values } from "../../ui/form-values.ts";
import { FormContext } from "../../ui/form.tsx";
import { labelOf } from "./label-of.ts";

const EFFECTS: Record<BallBehavior, string> = {
  STRAIGHT: "Keeps its course",
  CURVE: "Turns at a steady rate",
  WANDER: "Drifts at random",
  BREATHE: "Swells and shrinks",
  COLOR: "Cycles through the colours",
  FRICTION: "Slows down",
  COLLIDE: "Bounces off other balls",
  EAT: "Absorbs a clearly smaller ball",
  KILL: "Removes what it touches",
  SPAWN: "Copies itself on contact",
  SWITCHER: "Does what the switcher says",
};

/** Returns a list for each picker in a form. */
export function pickedBehaviors(values: Values): BallBehavior[][] {
  return values.list("behaviors").map((text) => text.split(",") as BallBehavior[]);
}

/** Behaviours apply in the order in which they were picked. */
export function BehaviorPicker({
  initial,
  without,
}: {
  initial: BallBehavior[];
  without?: BallBehavior;
}): ReactElement {
  const [picked, setPicked] = useState(initial);
  const { recheck } = useContext(FormContext);
  useEffect(recheck, [picked]);
  const offered = (Object.keys(EFFECTS) as BallBehavior[]).filter((behavior) => behavior !== without);
  return (
    <div className="chips behaviors" role="group" aria-label="Behaviours">
      <input type="hidden" name="behaviors" required value={picked.join()} />
      {offered.map((behavior) => {
        const place = picked.indexOf(behavior) + 1;
        return (
          <button
            key={behavior}
            type="button"
            className="chip"
            title={EFFECTS[behavior]}
            aria-pressed={place > 0}
            onClick={() => setPicked(place > 0 ? picked.toSpliced(place - 1, 1) : [...picked, behavior])}
          >
            {place > 0 && <b aria-hidden="true">{place}</b>}
            {labelOf(behavior)}
          </button>
        );
      })}
    </div>
  );
}
