import type { ReactElement } from "react";
import { Failure } from "../../client/failure.ts";
import { readText } from "../../client/read-file.ts";
import { useMutate } from "../../client/use-mutate.ts";
import { CreateScenario } from "../../generated/operations.ts";
import { Field } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form-values.ts";
import { Form } from "../../ui/form.tsx";
import { toast } from "../../ui/toast.tsx";
import type { ScenarioEngine } from "./start-scenario.tsx";

/** No file of 100,000 characters is larger, in any encoding. */
const MAX_BYTES = 400_000;

const FORMATS: Record<ScenarioEngine, string> = {
  ADVENTURE: "YAML with a title, a start, an end and places, and any items and people.",
  MAZE: "A line with the levels, height and width, then the rows: # wall, @ start, ^ ladder, % instructor.",
};

export function UploadForm({ engine, close }: { engine: ScenarioEngine; close: () => void }): ReactElement {
  const mutate = useMutate();
  async function upload(values: Values): Promise<void> {
    const [name, file] = [values.text("name"), values.file("source")];
    if (file.size > MAX_BYTES) throw new Failure("The file must have at most 100,000 characters.", "source");
    const source = await readText(file, "source");
    await mutate(CreateScenario, { engine, name, source });
    toast(`Anyone can now play ${name}.`);
    close();
  }
  return (
    <Form submit="Upload" onSubmit={upload} onCancel={close}>
      <Field name="name" label="Name" required maxLength={100} />
      <Field name="source" label="File" type="file" required hint={FORMATS[engine]} />
    </Form>
  );
}
