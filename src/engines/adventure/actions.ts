import { IllegalMove } from "../engine.ts";
import { isSatisfied, itemsInSight, lockedDoor, type AdventureState } from "./state.ts";
import { lookUp, type Door, type Exit, type Person, type World } from "./world.ts";

const BAG_SIZE = 4;

export function itemName(world: World, item: string): string {
  return lookUp(world.items, item).name;
}

export function itemNames(world: World, items: string[]): string {
  return items.map((item) => itemName(world, item)).join(", ");
}

function outOfBag(state: AdventureState, item: string): AdventureState {
  return { ...state, bag: state.bag.filter((held) => held !== item) };
}

function spend(state: AdventureState, item: string): AdventureState {
  return { ...outOfBag(state, item), spent: [...state.spent, item] };
}

function layDown(state: AdventureState, items: string[]): AdventureState {
  return { ...state, lying: [...state.lying, ...items.map((item) => ({ item, place: state.place }))] };
}

function receiveGift(world: World, state: AdventureState, { gives }: Person, speech: string): AdventureState {
  if (gives === null) return { ...state, message: speech };
  const name = itemName(world, gives);
  return state.bag.length < BAG_SIZE
    ? { ...state, bag: [...state.bag, gives], message: `${speech}\n\nYou put ${name} in your bag.` }
    : { ...layDown(state, [gives]), message: `${speech}\n\nYour bag is full, so you leave ${name} here.` };
}

export function go(world: World, state: AdventureState, exit: Exit): AdventureState {
  if (exit.guard !== null && !isSatisfied(world, state, exit.guard)) {
    return { ...state, message: `The way is blocked by ${lookUp(world.people, exit.guard).name}.` };
  }
  const door = lockedDoor(state, exit);
  if (door) return { ...state, message: door.locked };
  return { ...state, place: exit.to, cameFrom: state.place, message: null, won: exit.to === world.end };
}

export function lookAround(world: World, state: AdventureState): AdventureState {
  const searched = state.searched.includes(state.place)
    ? state
    : { ...layDown(state, lookUp(world.places, state.place).items), searched: [...state.searched, state.place] };
  const found = itemsInSight(searched);
  return {
    ...searched,
    message: found.length > 0 ? `You find ${itemNames(world, found)}.` : "You find nothing to take.",
  };
}

export function pickUp(world: World, state: AdventureState, item: string): AdventureState {
  const { name, description } = lookUp(world.items, item);
  if (state.bag.length >= BAG_SIZE) {
    throw new IllegalMove(`Your bag holds only ${BAG_SIZE} things. Drop one to make room for ${name}.`);
  }
  return {
    ...state,
    bag: [...state.bag, item],
    lying: state.lying.filter((lying) => lying.item !== item),
    message: `You pick up ${name}. ${description}`,
  };
}

export function drop(world: World, state: AdventureState, item: string): AdventureState {
  return { ...layDown(outOfBag(state, item), [item]), message: `You drop ${itemName(world, item)}.` };
}

export function checkBag(world: World, state: AdventureState): AdventureState {
  const lines = state.bag.map((item) => lookUp(world.items, item)).map((item) => `${item.name}: ${item.description}`);
  return { ...state, message: lines.length > 0 ? ["In your bag:", ...lines].join("\n") : "Your bag is empty." };
}

export function speak(world: World, state: AdventureState, personId: string): AdventureState {
  const person = lookUp(world.people, personId);
  if (isSatisfied(world, state, personId)) {
    return { ...state, message: person.later ?? person.wants?.thanks ?? person.says };
  }
  const met = state.spokenTo.includes(personId) ? state : { ...state, spokenTo: [...state.spokenTo, personId] };
  return person.wants ? { ...met, message: person.says } : receiveGift(world, met, person, person.says);
}

export function offer(world: World, state: AdventureState, item: string, person: Person): AdventureState {
  return person.wants?.item === item
    ? receiveGift(world, spend(state, item), person, person.wants.thanks)
    : { ...state, message: `You offer ${itemName(world, item)}, but ${person.name} wants something else.` };
}

export function useAtDoor(world: World, state: AdventureState, item: string, door: Door): AdventureState {
  return door.key === item
    ? { ...spend(state, item), message: door.opens }
    : { ...state, message: `You try ${itemName(world, item)} on ${door.name}, with no luck.` };
}
