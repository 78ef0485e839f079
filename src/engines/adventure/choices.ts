import { checkBag, drop, go, itemName, lookAround, offer, pickUp, speak, useAtDoor } from "./actions.ts";
import { isSatisfied, itemsInSight, lockedDoor, type AdventureState } from "./state.ts";
import { lookUp, type World } from "./world.ts";

export interface Choice {
  key: string;
  label: string;
  outcome: () => AdventureState;
}

/**
 * A choice's key is built from positions, because a world's ids could give away its secrets. For the same reason, every
 * item in the bag may be tried on a door or a person, and not only the right one.
 */
export function choicesIn(world: World, state: AdventureState): Choice[] {
  if (state.won) return [];
  const { exits, people } = lookUp(world.places, state.place);
  const choices: Choice[] = [];
  const add = (verb: string, positions: number[], label: string, outcome: Choice["outcome"]): void => {
    choices.push({ key: [verb, ...positions.map((position) => position + 1)].join(":"), label, outcome });
  };

  exits.forEach((exit, position) => add("go", [position], exit.label, () => go(world, state, exit)));
  const wayBack = exits.find(({ to }) => to === state.cameFrom);
  if (wayBack) add("back", [], "Go back the way you came", () => go(world, state, wayBack));
  add("look", [], "Look around", () => lookAround(world, state));
  itemsInSight(state).forEach((item, position) => {
    add("take", [position], `Pick up ${itemName(world, item)}`, () => pickUp(world, state, item));
  });
  people.forEach((personId, position) => {
    const person = lookUp(world.people, personId);
    add("speak", [position], `Speak to ${person.name}`, () => speak(world, state, personId));
    if (!state.spokenTo.includes(personId) || isSatisfied(world, state, personId)) return;
    state.bag.forEach((item, slot) => {
      const label = `Give ${itemName(world, item)} to ${person.name}`;
      add("give", [slot, position], label, () => offer(world, state, item, person));
    });
  });
  exits.forEach((exit, position) => {
    const door = lockedDoor(state, exit);
    if (!door) return;
    state.bag.forEach((item, slot) => {
      const label = `Use ${itemName(world, item)} on ${door.name}`;
      add("use", [slot, position], label, () => useAtDoor(world, state, item, door));
    });
  });
  add("bag", [], "Check your bag", () => checkBag(world, state));
  state.bag.forEach((item, slot) =>
    add("drop", [slot], `Drop ${itemName(world, item)}`, () => drop(world, state, item)),
  );
  return choices;
}
