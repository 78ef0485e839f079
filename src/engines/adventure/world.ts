export interface World {
  title: string;
  opening: string | null;
  start: string;
  end: string;
  places: ReadonlyMap<string, Place>;
  items: ReadonlyMap<string, Item>;
  people: ReadonlyMap<string, Person>;
}

export interface Place {
  name: string;
  description: string;
  exits: Exit[];
  items: string[];
  people: string[];
}

export interface Exit {
  to: string;
  label: string;
  door: Door | null;
  guard: string | null;
}

export interface Door {
  name: string;
  /** An item opens one door at most, so this also identifies the door. */
  key: string;
  locked: string;
  opens: string;
}

export interface Item {
  name: string;
  description: string;
}

export interface Person {
  name: string;
  says: string;
  wants: { item: string; thanks: string } | null;
  gives: string | null;
  later: string | null;
}

/** Use this for ids that the parser has already checked. */
export function lookUp<Entry>(entries: ReadonlyMap<string, Entry>, id: string): Entry {
  const entry = entries.get(id);
  if (entry === undefined) throw new Error(`The world has no "${id}".`);
  return entry;
}
