import { type ReactElement, useState } from "react";
import type { ArcadeSessionFragment, BallWarInput } from "../../generated/operations.ts";
import { Field, Select } from "../../ui/fields.tsx";
import { Form } from "../../ui/form.tsx";
import { count, formatInstant, joinWithDots } from "../../ui/format.ts";
import { QuestNote } from "../quest-note.tsx";
import { COUNTDOWN_SECONDS, useStartRound } from "../use-start.ts";
import { NEW_RECIPE, RecipeFields, recipesIn } from "./recipe-fields.tsx";

const USUAL = { seconds: 90, ballsPerPlayer: 1 };
const MAX_RECIPES = 20;

interface Props {
  /** With none, the round is played alone. */
  sessions: ArcadeSessionFragment[];
  initial?: BallWarInput;
  close: () => void;
}

export function RoundForm({ sessions, initial, close }: Props): ReactElement {
  const startRound = useStartRound();
  const [numbers, setNumbers] = useState({
    seconds: initial?.seconds ?? USUAL.seconds,
    ballsPerPlayer: initial?.ballsPerPlayer ?? USUAL.ballsPerPlayer,
  });
  const [recipes, setRecipes] = useState(initial?.recipes ?? []);
  const isUsual = numbers.seconds === USUAL.seconds && numbers.ballsPerPlayer === USUAL.ballsPerPlayer;

  const numberField = (name: keyof typeof USUAL, label: string, min: number, max: number): ReactElement => (
    <Field
      {...{ name, label, min, max }}
      type="number"
      required
      isShort
      defaultValue={initial?.[name] ?? USUAL[name]}
      onChange={({ target }) => setNumbers({ ...numbers, [name]: Number(target.value) })}
    />
  );
  return (
    <Form
      submit="Start the round"
      onCancel={close}
      onSubmit={(values) =>
        startRound(values.optional("sessionId") ?? undefined, {
          ...numbers,
          recipes: recipes.length > 0 ? recipesIn(values) : null,
        })
      }
    >
      {sessions.length > 0 && (
        <Select
          name="sessionId"
          label="Session"
          hint={`Everyone seated is called, up to 8 players, and has ${COUNTDOWN_SECONDS.together} seconds to arrive.`}
          options={sessions.map(({ id, displayName, startsAt, playerCount }) => [
            id,
            joinWithDots(displayName, formatInstant(startsAt), count(playerCount, "player")),
          ])}
        />
      )}
      {numberField("seconds", "Seconds", 5, 600)}
      {numberField("ballsPerPlayer", "Balls each", 1, 5)}
      {recipes.map((recipe, index) => (
        <fieldset key={index} className="stack">
          <legend>Recipe {index + 1}</legend>
          <RecipeFields initial={recipe} />
        </fieldset>
      ))}
      <div className="chips">
        {recipes.length < MAX_RECIPES && (
          <button type="button" className="button" onClick={() => setRecipes([...recipes, NEW_RECIPE])}>
            {recipes.length === 0 ? "Replace the usual balls" : "Add a recipe"}
          </button>
        )}
        {recipes.length > 0 && (
          <button type="button" className="button" onClick={() => setRecipes(recipes.slice(0, -1))}>
            Remove the last
          </button>
        )}
      </div>
      <QuestNote engine="BALLWAR" isStandard={isUsual && recipes.length === 0} />
    </Form>
  );
}
