import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { adventure } from "../../src/engines/adventure/adventure.ts";
import type { AdventureState } from "../../src/engines/adventure/state.ts";
import type { World } from "../../src/engines/adventure/world.ts";
import { BrokenScenario, IllegalMove } from "../../src/engines/engine.ts";
import { builtInSource, winningMoves } from "../support/adventure-solver.ts";

const manual = readFileSync(new URL("../../docs/organisers/arcade.md", import.meta.url), "utf8");
const example = /```yaml\n(.*?)```/s.exec(manual)?.[1] ?? "";
const EXAMPLE_WIN = ["look", "take:1", "go:1", "speak:1", "give:1:1", "use:1:2", "go:2"];
const builtIn = adventure.parse(builtInSource);
const biscuit = adventure.parse(example);

const begin = (world: World) => adventure.setup(world, [1, 2, 3, 4], { characterName: "Ada" });
const play = (world: World, moves: string[], from = begin(world)) =>
  moves.reduce((state, move) => adventure.apply(world, state, move), from);
const see = (world: World, moves: string[]) => adventure.view(world, play(world, moves));
const keysIn = (world: World, state: AdventureState) => adventure.view(world, state).choices.map(({ key }) => key);

describe("the rules", () => {
  const atFifthItem = winningMoves().slice(0, 11);

  test("reaching the end of the manual's example wins, and leaves no choices", () => {
    expect(adventure.isWon(play(biscuit, EXAMPLE_WIN.slice(0, -1)))).toBe(false);
    expect(adventure.isWon(play(biscuit, EXAMPLE_WIN))).toBe(true);
    expect(see(biscuit, EXAMPLE_WIN)).toMatchObject({ characterName: "Ada", place: "The Pantry", choices: [] });
    expect(() => play(biscuit, [...EXAMPLE_WIN, "look"])).toThrow(IllegalMove);
  });

  test.each(["", "take:1", "back", "go:2", "__proto__"])("the unlisted key %j is illegal", (key) => {
    expect(() => play(biscuit, [key])).toThrow(IllegalMove);
  });

  test("a view shows no hidden item, unvisited place or id", () => {
    expect(JSON.stringify(see(biscuit, []))).not.toMatch(/ball|Kitchen|dog/);
    const renamed = adventure.parse(example.replace(/(?<=\[|wants: |^ {2})ball/gm, "spoiler"));
    expect(see(renamed, ["look"])).toEqual(see(biscuit, ["look"]));
  });

  test("a fifth item is refused until something is dropped", () => {
    expect(keysIn(builtIn, play(builtIn, atFifthItem))).toContain("take:1");
    expect(() => play(builtIn, [...atFifthItem, "take:1"])).toThrow(IllegalMove);
    expect(() => play(builtIn, [...atFifthItem, "take:1"])).toThrow("Drop one to make room for the umbrella");
    expect(see(builtIn, [...atFifthItem, "drop:1", "take:1"]).bag).toContain("the umbrella");
  });

  test("a gift that does not fit is left on the ground, once", () => {
    const full = { ...begin(builtIn), place: "quay", bag: ["oil", "bun", "key", "ingot"] };
    const state = play(builtIn, ["speak:1", "speak:1"], full);
    expect(state.bag).toEqual(full.bag);
    expect(adventure.view(builtIn, state).description).toContain("Lying here: Wren's letter.");
  });

  test("a dropped item stays where it fell", () => {
    const moves = ["look", "take:1", "go:1", "drop:1", "back", "look"];
    expect(see(biscuit, moves)).toMatchObject({ bag: [], message: "You find nothing to take." });
    expect(see(biscuit, [...moves, "back", "take:1"]).bag).toEqual(["the ball"]);
  });

  test("a guard and a door each bar the way, and a wrong item is kept", () => {
    const blocked = see(biscuit, ["look", "take:1", "go:1", "use:1:2", "speak:1", "go:2"]);
    expect(blocked).toMatchObject({ bag: ["the ball"], message: "The way is blocked by the dog." });
    expect(see(biscuit, [...EXAMPLE_WIN.slice(0, 5), "go:2"]).message).toBe("Somebody has locked it.");
    const atCrab = { ...begin(builtIn), place: "beds", bag: ["ingot"] };
    expect(play(builtIn, ["speak:1", "give:1:1", "go:2"], atCrab)).toMatchObject({ place: "beds", bag: ["ingot"] });
  });

  test("replay equals play, even when storage reorders the state's keys", () => {
    const reorder = (_key: string, value: unknown) =>
      value && typeof value === "object" && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).reverse())
        : value;
    const route = winningMoves();
    const picks = fc.array(fc.nat(), { minLength: 40, maxLength: 80 });
    const property = fc.property(fc.nat(route.length - 1), picks, (headStart, numbers) => {
      const moves = route.slice(0, headStart);
      let state = play(builtIn, moves);
      for (const number of numbers) {
        const legal = keysIn(builtIn, state).filter((key) => state.bag.length < 4 || !key.startsWith("take"));
        const move = legal[number % legal.length];
        if (!move) break;
        const stored = JSON.stringify(state);
        const next = adventure.apply(builtIn, state, move);
        expect(JSON.stringify(state)).toBe(stored);
        state = JSON.parse(JSON.stringify(next, reorder));
        moves.push(move);
      }
      expect(play(builtIn, moves)).toEqual(state);
      const items = [...state.bag, ...state.spent, ...state.lying.map(({ item }) => item)];
      for (const list of [items, state.searched, state.spokenTo]) expect(new Set(list).size).toBe(list.length);
    });
    fc.assert(property, { seed: 5, numRuns: 40 });
  });

  test("the recording still plays the same; if not, raise rulesVersion and record again", () => {
    let state = begin(builtIn);
    const turns = winningMoves().map((move) => {
      state = adventure.apply(builtIn, state, move);
      return { move, view: adventure.view(builtIn, state) };
    });
    expect(adventure.isWon(state)).toBe(true);
    const recording = JSON.parse(readFileSync(new URL("recordings/adventure.json", import.meta.url), "utf8"));
    expect({ rulesVersion: adventure.rulesVersion, turns }).toEqual(recording);
  });
});

describe("the parser", () => {
  test.each([
    ["kitchen: Tiptoe", "kitchin: Tiptoe", 'line 12: unknown place "kitchin"'],
    ["start: hall", "start: constructor", 'line 3: unknown place "constructor"'],
    ["[ball]", "[bat]", 'line 10: unknown item "bat"'],
    ["guard: dog", "guard: cat", 'line 21: unknown person "cat"'],
    ["[dog]", "[]", 'line 21: the guard "dog" is not in this place'],
    ["[ball]", "[ball, ball]", 'line 10: item "ball" is placed twice'],
    ["wants: ball", "wants: key", 'line 43: item "key" is needed twice'],
    ["    wants: ball\n", "", 'line 40: "wants" and "thanks" go together'],
    ["[ball]", "[]", 'line 4: the end "pantry" cannot be reached'],
    ["    gives: key\n", "", 'line 4: the end "pantry" cannot be reached'],
    ["end: pantry", "end: hall", "line 4: the end cannot be the start"],
    ["opening:", "__proto__:", 'line 2: unknown key "__proto__"'],
    ["opening:", "title:", 'line 2: "title" appears twice'],
    ["    name: The Hall\n", "", 'line 7: "hall" needs "name"'],
    ["[ball]", "ball", 'line 10: "items" must be a list'],
    ["The Hall", "", 'line 8: "name" cannot be blank'],
    ["The Hall", "x".repeat(81), 'line 8: "name" is longer than 80'],
    ["The Hall", "a: b", "line 8: Nested mappings"],
    ["The Hall", '"\\0"', "line 8: text cannot contain NUL"],
    ["The Hall", '"\\ud800"', "line 8: text cannot contain NUL or half a surrogate"],
    ["The Hall", "Hall # \0", "line 8: text cannot contain NUL"],
    ["[ball]", "&a [*a, *a]", "line 10: aliases are not supported"],
    ["[ball]", "!!pairs [a: b]", 'line 10: an entry of "items" must be text'],
    ["[ball]", "[".repeat(90_000), "line 10: the nesting is too deep"],
    ["\nplaces:", "\n---\nplaces:", "line 6: a file holds one document"],
    ["\nitems:\n", `\nitems:\n${Array.from({ length: 101 }, (_, n) => `  i${n}: x\n`).join("")}`, "more than 100"],
  ])("refuses a change to %j, case %#", (from, to, cause) => {
    expect(() => adventure.parse(example.replace(from, to))).toThrow(cause);
  });

  test("accepts a BOM and CRLF", () => {
    expect(adventure.parse(`\uFEFF${builtInSource.replaceAll("\n", "\r\n")}`)).toEqual(builtIn);
  });

  test.each(["__proto__", "constructor"])("%s is an id like any other", (id) => {
    const world = adventure.parse(example.replace(/hall|ball|dog/g, id));
    expect(adventure.isWon(play(world, EXAMPLE_WIN))).toBe(true);
  });

  test("any text gives a playable world or a located error", () => {
    const syntax = fc.constantFrom(
      ..."\n\r\t :-?[]{},#|>\"'\\%a\0\ud800",
      "&a ",
      "*a",
      "!!set ",
      "!!omap ",
      "!!pairs ",
      "!!binary ",
      "---",
    );
    const noise = fc.oneof(fc.string({ unit: syntax }), fc.string({ unit: "binary" }));
    const damaged = fc
      .tuple(fc.nat(example.length), fc.nat(20), noise)
      .map(([at, cut, insert]) => example.slice(0, at) + insert + example.slice(at + cut));
    const property = fc.property(fc.oneof(noise, damaged), (source) => {
      try {
        see(adventure.parse(source), ["look"]);
      } catch (error) {
        if (!(error instanceof BrokenScenario)) throw error;
        expect(error.line).toBeGreaterThanOrEqual(1);
        expect(error.line).toBeLessThanOrEqual(source.split("\n").length);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});

/**
 * Searches stages rather than states. A stage is who has been spoken to and which items are spent. It alone decides
 * which exits are open, and it only advances, so open exits stay open.
 *
 * That is sound because each stage must let the player walk back to the start from everywhere they can get to. Then
 * wherever they stand, and whatever they have dropped, they can fetch any unspent item that they could have found,
 * dropping another for room, and carry it anywhere; no move needs two items. So all states of a stage can advance in the
 * same ways, and if every stage reaches the end or advances, every state can be won. The search errs only towards
 * refusal: it reports harmless one-way exits too.
 */
function findTrap(world: World): string | null {
  const stageOf = (state: AdventureState) => JSON.stringify([state.spokenTo.toSorted(), state.spent.toSorted()]);
  const outcomes = (state: AdventureState, verbs: RegExp) =>
    keysIn(world, state)
      .filter((key) => verbs.test(key))
      .map((key) => adventure.apply(world, state, key));
  const stages = new Map([[stageOf(begin(world)), begin(world)]]);

  for (const [name, stage] of stages) {
    const region = new Set([world.start]);
    const steps: [from: string, to: string][] = [];
    let winnable = false;
    for (const place of region) {
      for (const next of outcomes({ ...stage, place }, /^go/)) {
        if (next.won) winnable = true;
        else region.add(next.place);
        steps.push([place, next.place]);
      }
    }

    const leadsHome = new Set([world.start]);
    for (const place of leadsHome) for (const [from, to] of steps) if (to === place) leadsHome.add(from);
    for (const place of region) if (!leadsHome.has(place)) return `no way back from ${place}`;

    const searched = [...region].reduce((state, place) => play(world, ["look"], { ...state, place }), stage);
    const items = searched.lying.map(({ item }) => item);
    for (const place of region) {
      for (const bag of [[], ...items.map((item) => [item])]) {
        for (const next of outcomes({ ...searched, place, bag }, bag.length > 0 ? /^(give|use)/ : /^speak/)) {
          if (stageOf(next) === name) continue;
          winnable = true;
          const loose = [...items, ...next.bag].filter((item) => !next.spent.includes(item));
          stages.set(stageOf(next), { ...next, bag: [], lying: loose.map((item) => ({ item, place })) });
        }
      }
    }
    if (!winnable) return `stuck at ${name}`;
  }
  return null;
}

describe("the search for traps", () => {
  test("proves that the built-in world can be won from every reachable state", () => {
    expect(findTrap(builtIn)).toBeNull();
  });

  test("finds a one-way exit that can leave an item behind", () => {
    const world = adventure.parse(example.replace("      hall: Return to the hall\n", ""));
    expect(adventure.isWon(play(world, ["look", "take:1", "go:1", "speak:1", "give:1:1", "use:1:1", "go:1"]))).toBe(
      true,
    );
    expect(findTrap(world)).toBe("no way back from kitchen");
  });

  test("finds a door whose key is never handed over", () => {
    const people = new Map([...biscuit.people].map(([id, person]) => [id, { ...person, gives: null }]));
    expect(findTrap({ ...biscuit, people })).toBe('stuck at [["dog"],["ball"]]');
  });
});
