import { readFileSync } from "node:fs";
import { adventure } from "../../src/engines/adventure/adventure.ts";

export const builtInSource = readFileSync(new URL("../../src/engines/adventure/world.yaml", import.meta.url), "utf8");

/** Each step is part of one choice's label. */
const WALKTHROUGH = [
  ["onto the quay", "Speak to Wren", "Herring Street", "Look around", "Pick up the lidless teapot"],
  ["bakery", "Speak to Mrs Oddy", "Go back", "chandlery", "Look around", "Pick up the can of oil", "Go back"],
  ["chapel", "belfry", "Look around", "Drop Wren's letter", "Pick up the brass key", "Go back", "street", "quay"],
  ["slipway", "Speak to Constable", "rope", "lighthouse", "Use the brass key", "Go up", "Speak", "Give the saffron"],
  ["stairs", "flats", "slipway", "quay", "Herring Street", "chapel", "belfry", "Pick up Wren's letter", "Go back"],
  ["street", "quay", "slipway", "rope", "oyster beds", "Speak", "Give the lidless teapot", "gully"],
  ["Use the iron crank", "through the hatch", "Use the can of oil", "through the gate"],
  ["Check your bag", "Speak", "Give Wren's letter", "dinghy"],
].flat();

/** The choice keys that win the built-in world. */
export function winningMoves(): string[] {
  const world = adventure.parse(builtInSource);
  let state = adventure.setup(world, [0, 0, 0, 0], { characterName: "Bot" });
  return WALKTHROUGH.map((step) => {
    const { place, choices } = adventure.view(world, state);
    const choice = choices.find(({ label }) => label.includes(step));
    if (!choice) throw new Error(`No choice at ${place} matches "${step}".`);
    state = adventure.apply(world, state, choice.key);
    return choice.key;
  });
}
