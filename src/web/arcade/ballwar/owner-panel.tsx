import { type ReactElement, useSyncExternalStore } from "react";
import { useMutate } from "../../client/use-mutate.ts";
import { AddBalls, FlipSwitcher } from "../../generated/operations.ts";
import type { Values } from "../../ui/form-values.ts";
import { Form } from "../../ui/form.tsx";
import { Section } from "../../ui/page.tsx";
import { toast } from "../../ui/toast.tsx";
import { BehaviorPicker, pickedBehaviors } from "./behavior-picker.tsx";
import type { FrameFeed } from "./frame-feed.ts";
import { labelOf } from "./label-of.ts";
import { NEW_RECIPE, RecipeFields, recipesIn } from "./recipe-fields.tsx";

export function RecipePanel({ matchId }: { matchId: string }): ReactElement {
  const mutate = useMutate();
  async function dropIn(values: Values): Promise<void> {
    // A field that kept the focus would keep the steering keys.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    for (const recipe of recipesIn(values)) await mutate(AddBalls, { matchId, recipe });
    toast("Dropped in as many as fit.");
  }
  return (
    <Section title="Ball recipe" lead="Once you add balls or switch, the round counts for no quest." isCard>
      <Form submit="Drop in" onSubmit={dropIn}>
        <RecipeFields initial={NEW_RECIPE} />
      </Form>
    </Section>
  );
}

export function SwitcherPanel({ matchId, feed }: { matchId: string; feed: FrameFeed }): ReactElement {
  const mutate = useMutate();
  const current = useSyncExternalStore(feed.subscribe, () => feed.getStanding()?.switcher.map(labelOf).join(", "));
  return (
    <Section title="Switcher" lead={current && `Now: ${current}`} isCard>
      <Form
        submit="Flip the switcher"
        onSubmit={(values) => mutate(FlipSwitcher, { matchId, behaviors: pickedBehaviors(values).flat() })}
      >
        <BehaviorPicker initial={["CURVE"]} without="SWITCHER" />
      </Form>
    </Section>
  );
}
