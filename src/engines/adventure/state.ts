import { lookUp, type Door, type Exit, type World } from "./world.ts";

/** Ids are kept in lists, never as keys: storage reorders keys, and an id may be `__proto__`. */
export interface AdventureState {
  characterName: string;
  place: string;
  cameFrom: string | null;
  bag: string[];
  /** These items have been found and are not in the bag. */
  lying: { item: string; place: string }[];
  searched: string[];
  /** These items were left in a door or handed to a person. */
  spent: string[];
  spokenTo: string[];
  message: string | null;
  won: boolean;
}

export function itemsInSight(state: AdventureState): string[] {
  return state.lying.filter(({ place }) => place === state.place).map(({ item }) => item);
}

export function lockedDoor(state: AdventureState, { door }: Exit): Door | null {
  return door && !state.spent.includes(door.key) ? door : null;
}

export function isSatisfied(world: World, state: AdventureState, personId: string): boolean {
  const { wants } = lookUp(world.people, personId);
  return wants ? state.spent.includes(wants.item) : state.spokenTo.includes(personId);
}
