import { type ReactElement, useSyncExternalStore } from "react";
import { useMutate } from "../../client/use-mutate.ts";
import { AddBalls, type BallPaint, FlipSwitcher } from "../../generated/operations.ts";
import { Field, Select } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Section } from "../../ui/page.tsx";
import { toast } from "../../ui/toast.tsx";
import { BehaviorPicker, pickedBehaviors } from "./behavior-picker.tsx";
import type { FrameFeed } from "./frame-feed.ts";
import { labelOf } from "./label-of.ts";
import { PAINTS } from "./paints.ts";

export function RecipePanel({ matchId }: { matchId: string }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  async function dropIn(values: Values): Promise<void> {
    const recipe = {
      behaviors: pickedBehaviors(values),
      paint: values.text("paint") as BallPaint,
      count: Number(values.text("count")),
      radius: values.number("radius"),
      speed: values.number("speed"),
    };
    await mutate(AddBalls, { matchId, recipe });
    toast("Dropped in as many as fit.");
  }
  return (
    <Section title="Ball recipe" lead="Once you add balls or switch, the round counts for no quest." isCard>
      <Form submit="Drop in" onSubmit={dropIn}>
        <BehaviorPicker initial={["WANDER", "COLLIDE"]} />
        <div className="recipe">
          <Select name="paint" label="Paint" options={Object.keys(PAINTS).map((paint) => [paint, labelOf(paint)])} />
          <Field name="count" label="Count" type="number" min={1} max={300} defaultValue={10} required />
          <Field name="radius" label="Radius" type="number" min={2} max={200} step="any" placeholder="Random" />
          <Field name="speed" label="Speed" type="number" min={0} max={600} step="any" placeholder="Random" />
        </div>
      </Form>
    </Section>
  );
}

export function SwitcherPanel({ matchId, feed }: { matchId: string; feed: FrameFeed }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const current = useSyncExternalStore(feed.subscribe, () => feed.getStanding()?.switcher.map(labelOf).join(", "));
  return (
    <Section title="Switcher" lead={current && `Now: ${current}`} isCard>
      <Form
        submit="Flip the switcher"
        onSubmit={(values) => mutate(FlipSwitcher, { matchId, behaviors: pickedBehaviors(values) })}
      >
        <BehaviorPicker initial={["CURVE"]} without="SWITCHER" />
      </Form>
    </Section>
  );
}
