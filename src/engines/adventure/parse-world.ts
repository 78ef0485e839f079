import { readYaml, type YamlValue } from "./located-yaml.ts";
import { lookUp, type Door, type Exit, type Item, type Person, type Place, type World } from "./world.ts";

const MAX_ENTRIES = 100;
const MAX_EXITS = 12;
const MAX_ID_LENGTH = 40;
const MAX_NAME_LENGTH = 80;
const MAX_PROSE_LENGTH = 2000;

type Section = Map<string, YamlValue>;

/** Checks the ids by which one part of a world refers to another. */
class References {
  private readonly claimed = new Set<string>();

  constructor(readonly sections: Record<"place" | "item" | "person", Section>) {}

  to(kind: keyof References["sections"], value: YamlValue, id = value.text(MAX_ID_LENGTH)): string {
    if (!this.sections[kind].has(id)) value.refuse(`unknown ${kind} "${id}"`);
    return id;
  }

  /** An item or a person may be placed only once, and an item may be needed only once, since using it consumes it. */
  claim(kind: "item" | "person", role: "placed" | "needed", value: YamlValue): string {
    const id = this.to(kind, value);
    const claim = `${kind} "${id}" is ${role}`;
    if (this.claimed.has(claim)) value.refuse(`${claim} twice`);
    this.claimed.add(claim);
    return id;
  }
}

const readName = (value: YamlValue): string => value.text(MAX_NAME_LENGTH);
const readProse = (value: YamlValue): string => value.text(MAX_PROSE_LENGTH);
const readSection = (value?: YamlValue): Section =>
  value?.mapping(MAX_ENTRIES, MAX_ID_LENGTH) ?? new Map<string, YamlValue>();

function readEach<Entry>(section: Section, read: (value: YamlValue) => Entry): Map<string, Entry> {
  return new Map([...section].map(([id, value]) => [id, read(value)]));
}

function readItem(value: YamlValue): Item {
  const { name, description } = value.fields(["name", "description"]);
  return { name: readName(name), description: readProse(description) };
}

function readPerson(value: YamlValue, references: References): Person {
  const { name, says, wants, thanks, gives, later } = value.fields(
    ["name", "says"],
    ["wants", "thanks", "gives", "later"],
  );
  if (!wants !== !thanks) value.refuse('"wants" and "thanks" go together');
  return {
    name: readName(name),
    says: readProse(says),
    wants: wants && thanks ? { item: references.claim("item", "needed", wants), thanks: readProse(thanks) } : null,
    gives: gives ? references.claim("item", "placed", gives) : null,
    later: later ? readProse(later) : null,
  };
}

function readDoor(value: YamlValue, references: References): Door {
  const { name, key, locked, opens } = value.fields(["name", "key", "locked", "opens"]);
  return {
    name: readName(name),
    key: references.claim("item", "needed", key),
    locked: readProse(locked),
    opens: readProse(opens),
  };
}

function readExit(to: string, value: YamlValue, peopleHere: string[], references: References): Exit {
  references.to("place", value, to);
  if (value.isText) return { to, label: readName(value), door: null, guard: null };
  const fields = value.fields(["label"], ["door", "guard"]);
  const guard = fields.guard ? references.to("person", fields.guard) : null;
  if (guard !== null && !peopleHere.includes(guard)) fields.guard?.refuse(`the guard "${guard}" is not in this place`);
  return { to, label: readName(fields.label), door: fields.door ? readDoor(fields.door, references) : null, guard };
}

function readPlace(value: YamlValue, references: References): Place {
  const fields = value.fields(["name", "description"], ["items", "people", "exits"]);
  const people = fields.people?.list().map((person) => references.claim("person", "placed", person)) ?? [];
  const exits = fields.exits?.mapping(MAX_EXITS, MAX_ID_LENGTH) ?? [];
  return {
    name: readName(fields.name),
    description: readProse(fields.description),
    items: fields.items?.list().map((item) => references.claim("item", "placed", item)) ?? [],
    people,
    exits: [...exits].map(([to, exit]) => readExit(to, exit, people, references)),
  };
}

/** Assumes that the player can always walk back, so a world with one-way exits may pass and still hold a trap. */
function canReachEnd(world: World): boolean {
  const places = new Set([world.start]);
  const items = new Set<string>();
  const helpers = new Set<string>();
  const progress = (): number => places.size + items.size + helpers.size;
  for (let before = 0; before < progress();) {
    before = progress();
    for (const placeId of places) {
      const place = lookUp(world.places, placeId);
      for (const item of place.items) items.add(item);
      for (const personId of place.people) {
        const { wants, gives } = lookUp(world.people, personId);
        if (wants && !items.has(wants.item)) continue;
        helpers.add(personId);
        if (gives !== null) items.add(gives);
      }
      for (const { to, door, guard } of place.exits) {
        if ((!door || items.has(door.key)) && (guard === null || helpers.has(guard))) places.add(to);
      }
    }
  }
  return places.has(world.end);
}

export function parseWorld(source: string): World {
  const fields = readYaml(source).fields(["title", "start", "end", "places"], ["opening", "items", "people"]);
  const references = new References({
    place: readSection(fields.places),
    item: readSection(fields.items),
    person: readSection(fields.people),
  });
  const world: World = {
    title: readName(fields.title),
    opening: fields.opening ? readProse(fields.opening) : null,
    start: references.to("place", fields.start),
    end: references.to("place", fields.end),
    places: readEach(references.sections.place, (place) => readPlace(place, references)),
    items: readEach(references.sections.item, readItem),
    people: readEach(references.sections.person, (person) => readPerson(person, references)),
  };
  if (world.start === world.end) fields.end.refuse("the end cannot be the start");
  if (!canReachEnd(world)) fields.end.refuse(`the end "${world.end}" cannot be reached from the start`);
  return world;
}
