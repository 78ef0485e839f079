import { IllegalMove, type TurnEngine } from "../engine.ts";
import { itemName, itemNames } from "./actions.ts";
import { choicesIn } from "./choices.ts";
import { checkYamlSize } from "./located-yaml.ts";
import { parseWorld } from "./parse-world.ts";
import { itemsInSight, type AdventureState } from "./state.ts";
import { lookUp, type World } from "./world.ts";

export interface AdventureView {
  characterName: string;
  place: string;
  description: string;
  message: string | null;
  bag: string[];
  choices: { key: string; label: string }[];
}

export const adventure: TurnEngine<World, { characterName: string }, AdventureState, string, AdventureView> = {
  rulesVersion: 1,
  parse: parseWorld,
  checkSize: checkYamlSize,

  setup: (world, _seed, { characterName }) => ({
    characterName,
    place: world.start,
    cameFrom: null,
    bag: [],
    lying: [],
    searched: [],
    spent: [],
    spokenTo: [],
    message: world.opening,
    won: false,
  }),

  apply(world, state, choiceKey) {
    const choice = choicesIn(world, state).find(({ key }) => key === choiceKey);
    if (!choice) throw new IllegalMove(state.won ? "The adventure is over." : "That is not one of your choices here.");
    return choice.outcome();
  },

  isWon: (state) => state.won,

  view(world, state) {
    const { name, description } = lookUp(world.places, state.place);
    const inSight = itemsInSight(state);
    return {
      characterName: state.characterName,
      place: name,
      description: inSight.length > 0 ? `${description}\n\nLying here: ${itemNames(world, inSight)}.` : description,
      message: state.message,
      bag: state.bag.map((item) => itemName(world, item)),
      choices: choicesIn(world, state).map(({ key, label }) => ({ key, label })),
    };
  },
};
