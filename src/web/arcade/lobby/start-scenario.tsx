import type { ReactElement } from "react";
import { useViewer } from "../../app/viewer.tsx";
import { type Engine, StartAdventure, StartMaze } from "../../generated/operations.ts";
import { Action } from "../../ui/action.tsx";
import { DialogButton, type Tone } from "../../ui/dialog.tsx";
import { Field } from "../../ui/fields.tsx";
import { Form } from "../../ui/form.tsx";
import { useStart } from "../use-start.ts";

const MAX_NAME_LENGTH = 60;

export type ScenarioEngine = Exclude<Engine, "BALLWAR">;

interface Props {
  engine: ScenarioEngine;
  label: string;
  tone?: Tone;
  /** When this is omitted, the built-in scenario is played. */
  scenarioId?: string;
  sessionId?: string;
}

export function StartScenario({ engine, label, tone, ...where }: Props): ReactElement {
  const start = useStart();
  const { name } = useViewer();
  if (engine === "MAZE") {
    return (
      <Action tone={tone} run={() => start(StartMaze, where)}>
        {label}
      </Action>
    );
  }
  return (
    <DialogButton label={label} title="Who sets out?" tone={tone}>
      {(close) => (
        <Form
          submit="Set out"
          onSubmit={(values) => start(StartAdventure, { ...where, characterName: values.text("characterName") })}
          onCancel={close}
        >
          <Field
            name="characterName"
            label="Character's name"
            required
            maxLength={MAX_NAME_LENGTH}
            defaultValue={name}
          />
        </Form>
      )}
    </DialogButton>
  );
}
