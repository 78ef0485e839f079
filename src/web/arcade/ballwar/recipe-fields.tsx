import type { ReactElement } from "react";
import type { BallPaint, BallRecipeInput } from "../../generated/operations.ts";
import { Field, Select } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form-values.ts";
import { BehaviorPicker, pickedBehaviors } from "./behavior-picker.tsx";
import { labelOf } from "./label-of.ts";
import { PAINTS } from "./paints.ts";

export const NEW_RECIPE: BallRecipeInput = { behaviors: ["WANDER", "COLLIDE"], paint: "BALL", count: 10 };

/** Reads one recipe for each `RecipeFields` in a form. */
export function recipesIn(values: Values): BallRecipeInput[] {
  return pickedBehaviors(values).map((behaviors, index) => {
    const text = (name: string): string => values.list(name)[index] ?? "";
    const optional = (name: string): number | null => (text(name) === "" ? null : Number(text(name)));
    const paint = text("paint") as BallPaint;
    return { behaviors, paint, count: Number(text("count")), radius: optional("radius"), speed: optional("speed") };
  });
}

export function RecipeFields({ initial }: { initial: BallRecipeInput }): ReactElement {
  const paints = Object.keys(PAINTS).map((paint): [string, string] => [paint, labelOf(paint)]);
  const optional = { type: "number", step: "any", placeholder: "Random" };
  return (
    <>
      <BehaviorPicker initial={initial.behaviors} />
      <div className="recipe">
        <Select name="paint" label="Paint" options={paints} defaultValue={initial.paint} />
        <Field name="count" label="Count" type="number" min={1} max={300} defaultValue={initial.count} required />
        <Field name="radius" label="Radius" min={2} max={200} defaultValue={initial.radius ?? ""} {...optional} />
        <Field name="speed" label="Speed" min={0} max={600} defaultValue={initial.speed ?? ""} {...optional} />
      </div>
    </>
  );
}
